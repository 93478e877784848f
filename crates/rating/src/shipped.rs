//! The models that are built in.

/// The models that are built into Keymove.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shipped {
    /// The most accurate: both networks, with a head.
    Default,
    /// Several times faster, and a little less accurate: the small network, with a head.
    Fast,
    /// The large network alone, which was the first release's default.
    LargeNetwork,
    /// The small network alone, which was the first release's fast one.
    SmallNetwork,
}

impl Shipped {
    /// All of them.
    pub const ALL: [Self; 4] = [Self::Default, Self::Fast, Self::LargeNetwork, Self::SmallNetwork];

    /// Its name in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Default => "head-2-256",
            Self::Fast => "head-1-256",
            Self::LargeNetwork => "line-192-7-3",
            Self::SmallNetwork => "line-96-3-1",
        }
    }

    /// The one that is called `default`, `fast`, or by its [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "default" => Some(Self::Default),
            "fast" => Some(Self::Fast),
            _ => Self::ALL.into_iter().find(|which| which.name() == name),
        }
    }

    /// What the first release had in its place.
    pub const fn in_first_release(self) -> Self {
        match self {
            Self::Default | Self::LargeNetwork => Self::LargeNetwork,
            Self::Fast | Self::SmallNetwork => Self::SmallNetwork,
        }
    }

    pub(crate) fn bytes(self) -> &'static [u8] {
        // Statics, so that the program holds each once however often this is inlined.
        static DEFAULT: &[u8] = include_bytes!("../../../models/head-2-256.safetensors");
        static FAST: &[u8] = include_bytes!("../../../models/head-1-256.safetensors");
        static LARGE: &[u8] = include_bytes!("../../../models/line-192-7-3.safetensors");
        static SMALL: &[u8] = include_bytes!("../../../models/line-96-3-1.safetensors");
        match self {
            Self::Default => DEFAULT,
            Self::Fast => FAST,
            Self::LargeNetwork => LARGE,
            Self::SmallNetwork => SMALL,
        }
    }
}
