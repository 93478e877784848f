//! From SVG to PNG and PDF.

use std::sync::Arc;

use keymove_core::{Budget, Coded, Stopped};
use krilla::{Document, geom::Size, metadata::Metadata, page::PageSettings};
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::{tiny_skia, usvg};

use crate::svg::{fonts, needs_other_fonts};

/// Why a picture or a page cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("it cannot be drawn: {0}")]
pub struct DrawError(pub(crate) String);

impl Coded for DrawError {
    fn code(&self) -> &str {
        "cannot-draw"
    }
}

/// Why a worksheet that has a budget was not made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SheetError {
    /// The time ended, or it was cancelled.
    #[error("the budget ended before the sheet was drawn")]
    Stopped(#[from] Stopped),
    /// A page cannot be made.
    #[error(transparent)]
    Draw(#[from] DrawError),
}

impl Coded for SheetError {
    fn code(&self) -> &str {
        match self {
            Self::Stopped(_) => "out-of-budget",
            Self::Draw(error) => error.code(),
        }
    }
}

/// The machine's own fonts are searched only for scripts that the built-in ones lack, so that all
/// else looks the same everywhere.
fn options(documents: &[String]) -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    let database = options.fontdb_mut();
    for font in fonts() {
        database.load_font_source(usvg::fontdb::Source::Binary(Arc::new(font)));
    }
    let family = database.faces().next().and_then(|face| Some(face.families.first()?.0.clone()));
    database.set_serif_family(family.unwrap_or_default());
    if documents.iter().any(|svg| needs_other_fonts(svg)) {
        let mut system = usvg::fontdb::Database::new();
        system.load_system_fonts();
        let others =
            system.faces().filter(|face| !face.post_script_name.starts_with("DejaVuSerif"));
        others.for_each(|face| _ = database.push_face_info(face.clone()));
    }
    options
}

fn parse(svg: &str, options: &usvg::Options) -> Result<usvg::Tree, DrawError> {
    usvg::Tree::from_str(svg, options).map_err(|error| DrawError(error.to_string()))
}

pub(crate) fn png(svg: String) -> Result<Vec<u8>, DrawError> {
    const MOST_PIXELS: f32 = 64e6;
    let svg = [svg];
    let tree = parse(&svg[0], &options(&svg))?;
    let size = Some(tree.size()).filter(|size| size.width() * size.height() <= MOST_PIXELS);
    let mut pixels = (size.map(|size| size.to_int_size()))
        .and_then(|size| tiny_skia::Pixmap::new(size.width(), size.height()))
        .ok_or(DrawError("a PNG may have 64 million pixels".into()))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| DrawError(error.to_string()))
}

/// Each page's size is in points.
pub(crate) fn pdf(pages: &[String], title: &str, budget: &Budget) -> Result<Vec<u8>, SheetError> {
    let (options, mut document) = (options(pages), Document::new());
    document.set_metadata(Metadata::new().title(title.into()).creator("Keymove".into()));
    for page in pages {
        budget.check_interrupt()?;
        let tree = parse(page, &options)?;
        let size = Size::from_wh(tree.size().width(), tree.size().height());
        let size = size.ok_or(DrawError("a page is empty".into()))?;
        let mut page = document.start_page_with(PageSettings::new(size));
        page.surface().draw_svg(&tree, size, SvgSettings::default());
    }
    let bytes = document.finish().map_err(|error| DrawError(format!("{error:?}")))?;
    // Whoever cancelled during the last step does not expect a file to be replaced.
    if budget.is_cancelled() { Err(Stopped.into()) } else { Ok(bytes) }
}
