//! A pack's site, book and exports, in memory.

use std::collections::BTreeSet;

use super::{Failure, FrontEnd, pdf};
use crate::diagnostic::Diagnostic;
use crate::library::Library;
use crate::render::paper::PageSetup;
use crate::render::pictures::PictureSize;
use crate::render::site::SiteOptions;
use crate::render::templates::Templates;
use crate::render::{Files, book, json, markdown, site, templates, typst, vault};
use crate::view::{Audience, View};

pub struct BuildRequest {
    pub targets: BTreeSet<Target>,
    pub audience: Audience,
    /// Whether the book has the extended packs' entries too.
    pub with_base: bool,
    /// Of the PDF.
    pub setup: PageSetup,
    /// Of the site. A preview is faster with the originals.
    pub picture_size: PictureSize,
}

impl BuildRequest {
    pub(super) fn site_options(&self) -> SiteOptions {
        SiteOptions { with_base: self.with_base, picture_size: self.picture_size }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    Html,
    Pdf,
    Markdown,
    Json,
}

impl Target {
    /// Its name in the record that a build leaves in its folder.
    pub fn name(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Pdf => "pdf",
            Self::Markdown => "markdown",
            Self::Json => "json",
        }
    }

    fn view(self, library: &Library, audience: Audience) -> View<'_> {
        match self {
            Self::Html => View::for_site(library, audience),
            _ => View::new(library, audience).with_odds(),
        }
    }

    /// The file that a reader opens first.
    pub fn main_file(self) -> &'static str {
        match self {
            Self::Html => site::FRONT_PAGE,
            Self::Pdf => book::FILE,
            Self::Markdown => vault::FRONT_PAGE,
            Self::Json => json::FILE,
        }
    }
}

pub struct Built {
    pub outputs: Vec<(Target, Files)>,
    /// How many of the pack's own entries the audience can see.
    pub own_entries: usize,
    pub inherited_entries: usize,
    /// The outputs that lack the built-in monsters, with how the pack's templates failed on them.
    pub without_newcomers: Vec<(Target, Diagnostic)>,
}

/// The library must have no errors.
pub fn build(
    front_end: &FrontEnd,
    library: &Library,
    request: &BuildRequest,
) -> Result<Built, Failure> {
    let mut outputs = Vec::new();
    let mut without_newcomers = Vec::new();
    for &target in &request.targets {
        let view = target.view(library, request.audience);
        let files = match render(front_end, &view, target, request) {
            Err(Failure::Mistakes(mistakes))
                if may_be_due_to_newcomers(&mistakes, &view, target, request) =>
            {
                without_newcomers.extend(mistakes.into_iter().next().map(|first| (target, first)));
                let older = library.without_newcomers();
                render(front_end, &target.view(&older, request.audience), target, request)?
            }
            rendered => rendered?,
        };
        outputs.push((target, files));
        front_end.discard(view);
    }
    let view = View::new(library, request.audience);
    let own_entries = view.entries().filter(|entry| library.is_own(entry)).count();
    let inherited_entries = view.entries().count() - own_entries;
    Ok(Built { outputs, own_entries, inherited_entries, without_newcomers })
}

/// One page of the site, or `None` if it has none at `path`. The library may have errors.
pub fn page(
    front_end: &FrontEnd,
    library: &Library,
    path: &str,
    audience: Audience,
    with_base: bool,
) -> Result<Option<site::LonePage>, Failure> {
    let view = View::for_site(library, audience);
    let templates = front_end.templates(library, templates::HTML)?;
    Ok(site::render_one(&view, &templates, path, with_base)?)
}

/// A pack's menu, front page or book may have been written before there were monsters.
fn may_be_due_to_newcomers(
    mistakes: &[Diagnostic],
    view: &View<'_>,
    target: Target,
    request: &BuildRequest,
) -> bool {
    if mistakes.iter().any(|mistake| templates::is_kind_page(&mistake.place.file)) {
        return false;
    }
    let mut newcomers = view.entries().filter(|entry| entry.is_newcomer());
    if target == Target::Pdf {
        let outline = view.outline(request.with_base);
        return newcomers.any(|entry| outline.has(&entry.key));
    }
    newcomers.next().is_some()
}

fn render(
    front_end: &FrontEnd,
    view: &View<'_>,
    target: Target,
    request: &BuildRequest,
) -> Result<Files, Failure> {
    let library = view.library;
    match target {
        Target::Html => {
            let templates = front_end.templates(library, templates::HTML)?;
            Ok(site::render(front_end.files(), view, &templates, request.site_options())?)
        }
        Target::Pdf => {
            let templates =
                front_end.templates(library, typst::dialect(library.pack.language()))?;
            let bytes = book_pdf(front_end, view, &templates, request)?;
            Ok(Files::from([(book::FILE.into(), bytes)]))
        }
        Target::Markdown => {
            let templates = front_end.templates(library, markdown::DIALECT)?;
            Ok(vault::render(front_end.files(), view, &templates)?)
        }
        Target::Json => Ok(json::render(view)),
    }
}

pub(super) fn book_pdf(
    front_end: &FrontEnd,
    view: &View<'_>,
    templates: &Templates,
    request: &BuildRequest,
) -> Result<Vec<u8>, Failure> {
    let in_book = view.entries().filter(|entry| request.with_base || view.library.is_own(entry));
    pdf::check_length(in_book.count())?;
    let options = book::BookOptions { setup: request.setup, with_base: request.with_base };
    let manuscript = book::manuscript(view, templates, options)?;
    pdf::typeset(front_end, view.library, templates, manuscript)
}
