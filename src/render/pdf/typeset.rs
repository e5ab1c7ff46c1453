//! Typesetting a manuscript.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use typst::diag::{SourceResult, Warned};
use typst::foundations::{Bytes, Smart};
use typst::layout::{Frame, FrameItem};
use typst::model::Document;
use typst_layout::{Page, PagedDocument};
use typst_pdf::PdfOptions;

use super::job::{Arrangement, Manuscript, Printed};
use super::world::PackWorld;
use super::{bleed_box, cards, impose, mistakes, own_colors, resolution, rounds};
use crate::library::{Image, Library};
use crate::render::templates::Templates;
use crate::render::typst::image_path;
use crate::render::{Unrendered, pictures};
use crate::source::FileSystem;

/// In every font, this glyph is the box that stands for a character that the font lacks.
const MISSING_GLYPH: u16 = 0;

pub fn print(
    pack_files: &dyn FileSystem,
    manuscript: Manuscript,
    library: &Library,
    templates: &Templates,
) -> Result<Printed, Unrendered> {
    let mut images = BTreeMap::new();
    for (output_path, image) in manuscript.images {
        images.insert(image_path(&output_path), image);
    }
    let files = read_files(pack_files, templates, &images)?;
    let mut world = PackWorld::new(pack_files, manuscript.source, files, library)?;
    if templates.own().next().is_some() {
        let colors = templates.run_whole_job(|| own_colors::find(&world));
        world.set_inputs(colors);
    }

    typeset(&world, templates, manuscript.arrangement)
        .map_err(|errors| mistakes::in_source(&errors, &world, templates, &images))
}

/// The templates' assets and the images, by the paths that Typst knows them by.
fn read_files(
    pack_files: &dyn FileSystem,
    templates: &Templates,
    images: &BTreeMap<String, Image>,
) -> Result<HashMap<String, Bytes>, Unrendered> {
    let mut files = HashMap::new();
    for (name, bytes) in templates.assets()? {
        files.insert(format!("/{name}"), Bytes::new(bytes));
    }

    let mut damaged = Vec::new();
    for (path, image) in images {
        let bytes = Bytes::new(pictures::read(pack_files, image)?);
        if let Some(mistake) = mistakes::in_image(image, &bytes) {
            damaged.push(mistake);
        }
        files.insert(path.clone(), bytes);
    }
    if damaged.is_empty() { Ok(files) } else { Err(Unrendered::Mistakes(damaged)) }
}

fn typeset(
    world: &PackWorld,
    templates: &Templates,
    arrangement: Arrangement,
) -> SourceResult<Printed> {
    let Warned { output, mut warnings } =
        templates.run_whole_job(|| rounds::compile(world, world.parse()));
    let document = output?;

    // An unknown font is an error here, since Typst would quietly use another.
    warnings.retain(|warning| mistakes::is_unknown_font(warning));
    if !warnings.is_empty() {
        return Err(warnings);
    }

    let mut missing = BTreeSet::new();
    for page in document.pages() {
        find_missing_characters(&page.frame, &mut missing);
    }

    let options = PdfOptions {
        // Tags give the order of reading, which rearranged pages do not have.
        tagged: matches!(arrangement, Arrangement::Pages { .. } | Arrangement::Bound { .. }),
        creator: Smart::Custom(Some("glogc".into())),
        ..PdfOptions::default()
    };
    let mut pages = arrange(&document, arrangement);
    resolution::scale_pictures_down(&mut pages);
    let has_bleed = pages.iter().any(|page| !page.bleed.is_zero());
    let document = PagedDocument::new(pages.into(), document.info().clone());

    let mut bytes = templates.run_whole_job(|| typst_pdf::pdf(&document, &options))?;
    if has_bleed && let Some(with_boxes) = bleed_box::add(&bytes) {
        bytes = with_boxes;
    }
    Ok(Printed { bytes, missing })
}

fn arrange(document: &PagedDocument, arrangement: Arrangement) -> Vec<Page> {
    match arrangement {
        Arrangement::Pages { bleed } => impose::with_bleed(document.pages().to_vec(), bleed),
        Arrangement::Bound { bleed } => impose::with_bleed(impose::bound(document), bleed),
        Arrangement::Booklet(direction) => impose::booklet(document, direction),
        Arrangement::Cards { sheet, has_backs } => cards::on_sheets(document, sheet, has_backs),
    }
}

fn find_missing_characters(frame: &Frame, missing: &mut BTreeSet<char>) {
    for (_, item) in frame.items() {
        match item {
            FrameItem::Group(group) => find_missing_characters(&group.frame, missing),
            FrameItem::Text(run) => {
                for glyph in &run.glyphs {
                    if glyph.id == MISSING_GLYPH
                        && let Some(text) = run.text.get(glyph.range())
                        && let Some(character) = text.chars().next()
                    {
                        missing.insert(character);
                    }
                }
            }
            _ => {}
        }
    }
}
