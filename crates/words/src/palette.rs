//! Emphasis in a terminal.

use anstyle::{AnsiColor, Style};

/// Whether text is emphasised with escape codes.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pub(crate) color: bool,
}

impl Palette {
    /// With a terminal's colours, or plain.
    pub fn new(color: bool) -> Self {
        Self { color }
    }

    fn paint(self, style: Style, text: &str) -> String {
        if self.color { format!("{style}{text}{style:#}") } else { text.into() }
    }

    pub(crate) fn strong(self, text: &str) -> String {
        self.paint(Style::new().bold(), text)
    }

    pub(crate) fn faint(self, text: &str) -> String {
        self.paint(Style::new().dimmed(), text)
    }

    pub(crate) fn alarming(self, text: &str) -> String {
        self.paint(AnsiColor::Red.on_default(), text)
    }
}
