//! One YAML document as a tree of text, within limits.
//!
//! The library's own tree would turn `+`, `=` and dates into other types, and copies aliases
//! without bound.

use std::collections::HashMap;

use yaml_rust2::{Event, parser::Parser};

use crate::fault::Fault;

const DEEPEST: usize = 32;
/// How many bytes a document's aliases may stand for.
const MOST_COPIED: usize = 1 << 20;

#[derive(Debug, Clone)]
pub(super) enum Yaml {
    Text(String),
    List(Vec<Yaml>),
    Map(Vec<(String, Yaml)>),
}

/// A fault, and its line in the document, from 1.
type Located = (usize, Fault);

impl Yaml {
    pub fn parse(text: &str) -> Result<Self, Located> {
        let mut loader = Loader {
            parser: Parser::new_from_str(text),
            line: 1,
            anchors: HashMap::new(),
            copied: 0,
        };
        let root = loader.node(0)?;
        // A fault may lie after a complete node.
        loader.node(0)?;
        Ok(root.unwrap_or(Self::Text(String::new())))
    }

    /// Every piece of text in it, in order.
    pub fn texts(&self) -> Vec<&str> {
        match self {
            Self::Text(text) if text.is_empty() => Vec::new(),
            Self::Text(text) => vec![text],
            Self::List(items) => items.iter().flat_map(Self::texts).collect(),
            Self::Map(pairs) => pairs.iter().flat_map(|(_, value)| value.texts()).collect(),
        }
    }

    pub fn pairs(&self) -> &[(String, Self)] {
        match self {
            Self::Map(pairs) => pairs,
            _ => &[],
        }
    }

    fn size(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::size).sum(),
            Self::Map(pairs) => pairs.iter().map(|(key, value)| key.len() + value.size()).sum(),
        }
    }
}

struct Loader<'a> {
    parser: Parser<std::str::Chars<'a>>,
    line: usize,
    anchors: HashMap<usize, Yaml>,
    copied: usize,
}

impl Loader<'_> {
    /// The next node, or `None` at the end of whatever holds it.
    fn node(&mut self, depth: usize) -> Result<Option<Yaml>, Located> {
        if depth > DEEPEST {
            return Err((self.line, too_deep()));
        }
        let (event, mark) = self.parser.next_token().map_err(|error| match error.info() {
            // The parser looks ahead, and can meet its own limit before this one's.
            "recursion limit exceeded" => (error.marker().line(), too_deep()),
            cause => (error.marker().line(), broken(cause)),
        })?;
        self.line = mark.line();
        let (node, anchor) = match event {
            Event::StreamStart | Event::DocumentStart => return self.node(depth),
            Event::Scalar(text, _, anchor, _) => (
                Yaml::Text(if matches!(&*text, "~" | "null") { String::new() } else { text }),
                anchor,
            ),
            Event::SequenceStart(anchor, _) => (Yaml::List(self.children(depth)?), anchor),
            Event::MappingStart(anchor, _) => {
                let mut children = self.children(depth)?.into_iter();
                let pairs = std::iter::from_fn(|| {
                    Some((children.next()?.texts().concat(), children.next()?))
                });
                (Yaml::Map(pairs.collect()), anchor)
            }
            Event::Alias(anchor) => {
                (self.anchors.get(&anchor).cloned().unwrap_or(Yaml::List(Vec::new())), usize::MAX)
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.copied += node.size();
            if self.copied > MOST_COPIED {
                return Err((self.line, broken("its aliases stand for more than 1 MiB")));
            }
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn children(&mut self, depth: usize) -> Result<Vec<Yaml>, Located> {
        std::iter::from_fn(|| self.node(depth + 1).transpose()).collect()
    }
}

fn broken(cause: &str) -> Fault {
    Fault::Malformed(format!("broken YAML: {cause}"))
}

fn too_deep() -> Fault {
    broken(&format!("it is nested more than {DEEPEST} deep"))
}
