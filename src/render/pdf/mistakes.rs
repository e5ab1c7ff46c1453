//! Typst's errors as diagnostics.

use std::collections::BTreeMap;
use std::ops::Range;

use typst::diag::SourceDiagnostic;
use typst::foundations::Bytes;
use typst::visualize::{ExchangeFormat, RasterImage, SvgImage};
use typst::{World, WorldExt};

use super::world::PackWorld;
use crate::diagnostic::{self, Diagnostic, Place, codes, listed, quoted};
use crate::error::Error;
use crate::library::Image;
use crate::render::Unrendered;
use crate::render::templates::Templates;

/// A shorter text would be found anywhere in a template.
const MIN_SEARCHED_LENGTH: usize = 3;

/// Typst's diagnostics have no codes. This is the only place that depends on their wording.
pub fn is_unknown_font(diagnostic: &SourceDiagnostic) -> bool {
    diagnostic.message.starts_with("unknown font family")
}

/// `check` does not decode an image. Here it is decoded, which Typst then need not do again.
pub fn in_image(image: &Image, bytes: &Bytes) -> Option<Diagnostic> {
    let is_whole = match ExchangeFormat::detect(bytes) {
        Some(format) => RasterImage::plain(bytes.clone(), format).is_ok(),
        None => SvgImage::new(bytes.clone()).is_ok(),
    };
    if is_whole { None } else { Some(unprintable(image, "it is damaged")) }
}

fn unprintable(image: &Image, why: &str) -> Diagnostic {
    let name = quoted(image.file.file_name().unwrap_or_default().to_string_lossy());
    let message = format!("{name} cannot be printed: {why}");
    let help =
        "open it in an image editor and save it again, as one file of the kind that its name says";
    Diagnostic::new(codes::BAD_IMAGE, image.place.clone(), message).help(help)
}

/// Blames each error on an image, or else on one of the pack's templates.
pub fn in_source(
    errors: &[SourceDiagnostic],
    world: &PackWorld,
    templates: &Templates,
    images: &BTreeMap<String, Image>,
) -> Unrendered {
    let source = world.main_source().text();
    let mut mistakes = Vec::new();
    for error in errors {
        let ranges = ranges_in_source(error, world);
        if let Some(image) = image_at_fault(error, source, &ranges, images) {
            mistakes.push(unprintable(image, &error.message));
            continue;
        }

        let Some(first_template) = templates.own().next() else {
            return Error::new(format!("cannot make the PDF: {}", error.message)).into();
        };
        let written = ranges.iter().find_map(|range| find_origin(source, range, templates));
        let place = written.unwrap_or_else(|| first_template.at(0..0));
        let message = format!("Typst cannot set this: {}", error.message);
        let mut mistake = Diagnostic::new(codes::TEMPLATE, place, message);
        mistake.help = help(error, world);
        mistakes.push(mistake);
    }
    diagnostic::sort(&mut mistakes);
    Unrendered::Mistakes(mistakes)
}

/// Where the error is in the source, and then each call that led to it.
fn ranges_in_source(error: &SourceDiagnostic, world: &PackWorld) -> Vec<Range<usize>> {
    let mut spans = vec![error.span];
    for call in &error.trace {
        spans.push(call.span.into());
    }
    spans.retain(|span| span.id() == Some(world.main_source().id()));
    spans.into_iter().filter_map(|span| world.range(span)).collect()
}

/// The image that the error is in, or whose call of `picture` led to it.
fn image_at_fault<'i>(
    error: &SourceDiagnostic,
    source: &str,
    ranges: &[Range<usize>],
    images: &'i BTreeMap<String, Image>,
) -> Option<&'i Image> {
    let file_at_fault = error.span.id().map(|id| id.vpath().get_with_slash().to_string());
    for (path, image) in images {
        let call = format!("picture(\"{path}\"");
        let is_called = ranges.iter().any(|range| source[range.clone()].starts_with(&call));
        if is_called || file_at_fault.as_ref() == Some(path) {
            return Some(image);
        }
    }
    None
}

fn help(error: &SourceDiagnostic, world: &PackWorld) -> Option<String> {
    if is_unknown_font(error) {
        let families = world.book().families().map(|(family, _)| quoted(family));
        return Some(format!("the fonts are {}", listed(families, "and")));
    }
    error.hints.first().map(|hint| hint.v.to_string())
}

/// Where a stretch of the source, up to the end of its first line, stands in a pack's template.
fn find_origin(source: &str, range: &Range<usize>, templates: &Templates) -> Option<Place> {
    let line_start = source[..range.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = source[line_start..].lines().next()?;
    let column = range.start - line_start;
    let in_line = column..line.len().min(range.end - line_start);
    let words = line.get(in_line.clone())?;

    // The whole line is the surer sign, if it came through the template unchanged.
    find_in_templates(templates, line, in_line)
        .or_else(|| find_in_templates(templates, words, 0..words.len()))
}

/// The place of `part` of `text`, in the first of the pack's templates that has the text.
fn find_in_templates(templates: &Templates, text: &str, part: Range<usize>) -> Option<Place> {
    if text.trim().len() < MIN_SEARCHED_LENGTH {
        return None;
    }
    templates.own().find_map(|file| {
        let start = file.text.find(text)?;
        Some(file.at(start + part.start..start + part.end))
    })
}
