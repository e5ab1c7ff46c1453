//! The website: a front page, a list of each kind, a page for each entry and each tag, the credits
//! and the book.

pub(super) mod browse;
mod filters;
pub(super) mod frame;
mod lists;
mod on_shelf;
mod pack_folders;
pub mod paths;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use indexmap::IndexMap;
use rayon::prelude::*;
use tera::Context;

use self::browse::{BrowsePage, Browsed, Grouping};
pub(super) use self::on_shelf::OnShelf;
pub(super) use self::pack_folders::PackFolders;
use self::paths::{SiteAddresses, entry_path, index_path, tag_path, url};
use super::addresses::UsedImages;
use super::html::Html;
use super::pictures::{self, PictureSize};
use super::rolls::RollData;
use super::templates::{FontDelivery, Templates, kind_pages};
use super::value::{list, map};
use super::variables::Variables;
use super::{Files, Unrendered};
use crate::diagnostic::{self, Diagnostic};
use crate::library::{Entry, Image, Library};
use crate::model::{Kind, Layout};
use crate::search::Index;
use crate::source::FileSystem;
use crate::view::labels::Label;
use crate::view::{Credit, Outline, View};

pub const FRONT_PAGE: &str = "index.html";
pub const SEARCH_INDEX: &str = "search-index.js";
pub const ROLLS_SCRIPT: &str = "glogc-rolls.js";

/// How many pages a thread takes on at once. Few, because some pages are far longer than others.
const PAGES_PER_TASK: usize = 16;

#[derive(Clone, Copy)]
pub struct SiteOptions {
    /// Whether the book has the extended packs' entries too.
    pub with_base: bool,
    pub picture_size: PictureSize,
}

/// The files of the site.
pub fn render(
    pack_files: &dyn FileSystem,
    view: &View<'_>,
    templates: &Templates,
    options: SiteOptions,
) -> Result<Files, Unrendered> {
    let SiteOptions { with_base, picture_size } = options;
    view.make_documents();
    let (files, search_index) = rayon::join(
        || Site::new(view, templates, with_base, None).into_files(pack_files, picture_size),
        || Index::new(view).to_script(),
    );
    let mut files = files?;
    for (path, bytes) in assets(templates)? {
        files.entry(path).or_insert(bytes);
    }
    files.insert(SEARCH_INDEX.into(), search_index.into_bytes());
    Ok(files)
}

/// One page of the site, with what it takes to show it.
pub struct LonePage {
    pub html: String,
    /// The stylesheets, fonts and the like.
    pub assets: Files,
    /// By their paths in the site.
    pub images: BTreeMap<String, Image>,
}

/// `None` if the site has no page at `path`.
pub fn render_one(
    view: &View<'_>,
    templates: &Templates,
    path: &str,
    with_base: bool,
) -> Result<Option<LonePage>, Unrendered> {
    let site = Site::new(view, templates, with_base, None);
    let Some(page) = site.pages().into_iter().find(|page| site.path_of(page) == path) else {
        return Ok(None);
    };
    let level = site.level(page.root());
    let html = site.render(&page, &level)?;
    drop(level);

    let assets = assets(templates)?;
    Ok(Some(LonePage { html, assets, images: site.images.into_images() }))
}

/// The stylesheets, scripts and fonts.
pub fn assets(templates: &Templates) -> Result<Files, Unrendered> {
    let mut files = templates.web_assets(FontDelivery::Files)?;
    files.retain(|name, _| !name.starts_with("handout."));
    Ok(files)
}

/// In the order of each kind's list, which the links to the next and the previous page follow.
pub(super) fn entries_by_kind<'a>(
    view: &View<'a>,
    entries: impl Iterator<Item = &'a Entry>,
) -> IndexMap<Kind, Vec<&'a Entry>> {
    let mut kinds: IndexMap<Kind, Vec<&Entry>> = IndexMap::new();
    for entry in entries {
        kinds.entry(entry.key.kind).or_default().push(entry);
    }
    kinds.sort_by_cached_key(|&kind, _| view.library.kinds().position(kind));
    for (kind, entries) in &mut kinds {
        if matches!(kind, Kind::Spell | Kind::DccSpell) || view.layout(*kind) == Layout::Block {
            view.sort_by_name(entries);
        }
        let groups = view.grouped(entries.iter().copied());
        *entries = groups.into_iter().flat_map(|group| group.entries).collect();
    }
    kinds
}

/// The pack's own entries, then those that it inherits.
fn own_first<'a>(library: &Library, entries: impl Iterator<Item = &'a Entry>) -> Vec<&'a Entry> {
    let (mut own, inherited): (Vec<_>, Vec<_>) = entries.partition(|entry| library.is_own(entry));
    own.extend(inherited);
    own
}

/// A page that is still to be rendered.
enum SitePage<'s, 'v, 'a> {
    Book,
    Front,
    Credits,
    Rolls,
    List { kind: Kind, entries: &'s [&'a Entry] },
    Tag { path: &'s str, page: &'s BrowsePage<'v, 'a> },
    Entry { of_its_kind: &'s [&'a Entry], position: usize },
}

impl SitePage<'_, '_, '_> {
    /// The way from the page to the top of the site.
    fn root(&self) -> &'static str {
        match self {
            Self::Book | Self::Front | Self::Credits | Self::Rolls => "",
            Self::List { .. } | Self::Tag { .. } | Self::Entry { .. } => "../",
        }
    }
}

/// A page's HTML.
type PageResult = Result<String, Box<Diagnostic>>;

type SiteVariables<'v, 'a> = Variables<'v, 'a, Html<SiteAddresses<'v, 'a>>>;

pub(super) struct Site<'v, 'a> {
    view: &'v View<'a>,
    templates: &'v Templates,
    with_base: bool,
    shelf: Option<&'v OnShelf<'v, 'a>>,
    /// The entries that have pages.
    kinds: IndexMap<Kind, Vec<&'a Entry>>,
    /// By path. A shelf has one page of each tag for all its packs.
    tags: IndexMap<String, BrowsePage<'v, 'a>>,
    images: UsedImages,
}

/// What the pages at one depth share, since their links start alike.
struct SiteLevel<'v, 'a> {
    variables: SiteVariables<'v, 'a>,
    context: Context,
}

impl<'v, 'a> Site<'v, 'a> {
    pub fn new(
        view: &'v View<'a>,
        templates: &'v Templates,
        with_base: bool,
        shelf: Option<&'v OnShelf<'v, 'a>>,
    ) -> Self {
        let has_page = |entry: &&Entry| shelf.is_none_or(|shelf| shelf.pages.contains(&entry.key));
        let kinds = entries_by_kind(view, view.entries().filter(has_page));

        let mut tags = IndexMap::new();
        if shelf.is_none() {
            let tagged = kinds.values().flatten().filter(|entry| !entry.common.tags.is_empty());
            let tagged: Vec<_> = tagged.map(|&entry| Browsed { view, entry, folder: "" }).collect();
            tags = browse::by_page(&tagged, browse::tag_pages);
        }
        Self { view, templates, with_base, shelf, kinds, tags, images: UsedImages::default() }
    }

    /// Its pages and their pictures.
    pub fn into_files(
        self,
        pack_files: &dyn FileSystem,
        picture_size: PictureSize,
    ) -> Result<Files, Unrendered> {
        let mut files = self.render_pages().map_err(Unrendered::Mistakes)?;
        let images = self.images.into_images().into_par_iter();
        let read: Vec<_> = images
            .map(|(path, image)| (path, pictures::read_at(pack_files, &image, picture_size)))
            .collect();
        for (path, bytes) in read {
            files.insert(path, bytes?);
        }
        Ok(files)
    }

    fn render_pages(&self) -> Result<Files, Vec<Diagnostic>> {
        let top = self.level("");
        // Threads that share Tera's values slow each other down in counting their uses.
        let nested: Vec<_> = (0..rayon::current_num_threads()).map(|_| OnceLock::new()).collect();
        let to_render = self.pages().into_par_iter().with_max_len(PAGES_PER_TASK);
        let results = to_render.map(|page| {
            let thread = rayon::current_thread_index().unwrap_or(0);
            let level = match page.root() {
                "" => &top,
                root => nested[thread].get_or_init(|| self.level(root)),
            };
            self.render(&page, level).map(|html| (self.path_of(&page), html.into_bytes()))
        });

        let mut pages = Vec::new();
        let mut mistakes = Vec::new();
        for result in results.collect::<Vec<_>>() {
            match result {
                Ok(page) => pages.push(page),
                Err(mistake) => mistakes.push(*mistake),
            }
        }
        if mistakes.is_empty() {
            return Ok(Files::from_iter(pages));
        }

        // One mistake in a template fails many pages, and is reported once.
        diagnostic::sort(&mut mistakes);
        mistakes.dedup_by_key(|mistake| (mistake.place.file.path.clone(), mistake.place.span));
        Err(mistakes)
    }

    fn render(&self, page: &SitePage<'_, 'v, 'a>, level: &SiteLevel<'_, 'a>) -> PageResult {
        match *page {
            SitePage::Book => self.book_page(level),
            SitePage::Front => self.front_page(level),
            SitePage::Credits => self.credits_page(level),
            SitePage::Rolls => Ok(self.rolls_script(level)),
            SitePage::List { kind, entries } => self.list_page(level, kind, entries),
            SitePage::Tag { page, .. } => self.tag_page(level, page),
            SitePage::Entry { of_its_kind, position } => {
                self.entry_page(level, of_its_kind, position)
            }
        }
    }

    fn path_of(&self, page: &SitePage<'_, 'v, 'a>) -> String {
        match *page {
            SitePage::Book => "book.html".into(),
            SitePage::Front => FRONT_PAGE.into(),
            SitePage::Credits => "credits.html".into(),
            SitePage::Rolls => ROLLS_SCRIPT.into(),
            SitePage::List { kind, .. } => index_path(self.view.library, kind),
            SitePage::Tag { path, .. } => path.into(),
            SitePage::Entry { of_its_kind, position } => entry_path(&of_its_kind[position].key),
        }
    }

    fn pages(&self) -> Vec<SitePage<'_, 'v, 'a>> {
        let mut pages = vec![SitePage::Book, SitePage::Front, SitePage::Credits, SitePage::Rolls];
        for (&kind, entries) in &self.kinds {
            pages.push(SitePage::List { kind, entries });
        }
        for (path, page) in &self.tags {
            pages.push(SitePage::Tag { path, page });
        }
        for entries in self.kinds.values() {
            for position in 0..entries.len() {
                pages.push(SitePage::Entry { of_its_kind: entries, position });
            }
        }
        pages
    }

    fn variables<'s>(
        &'s self,
        root: &'static str,
        outline: Option<&'s Outline<'a>>,
    ) -> SiteVariables<'s, 'a> {
        let addresses =
            SiteAddresses { root, outline, page: None, images: &self.images, shelf: self.shelf };
        Variables { view: self.view, markup: Html { addresses }, outline }
    }

    /// `root` leads from the level's pages to the top of the site.
    fn level(&self, root: &'static str) -> SiteLevel<'_, 'a> {
        let variables = self.variables(root, None);
        let context = self.frame(root, &variables);
        SiteLevel { variables, context }
    }

    fn front_page(&self, level: &SiteLevel<'_, 'a>) -> PageResult {
        let mut context = level.context.clone();
        context.insert_value("page", map! { title: "", section: "front" });
        self.templates.render("index.html", &context)
    }

    /// The entries that are printed anywhere in the site, in the library's order.
    fn printed(&self) -> Vec<&'a Entry> {
        let Some(shelf) = self.shelf else { return self.view.entries().collect() };
        let mut keys = shelf.pages.clone();
        for entry in self.kinds.values().flatten() {
            keys.extend(self.view.document(entry).embedded().map(|inside| &inside.key));
        }
        self.view.entries().filter(|entry| keys.contains(&entry.key)).collect()
    }

    fn credits_page(&self, level: &SiteLevel<'_, 'a>) -> PageResult {
        let title = self.view.labels.get(Label::Credits);
        let credits = Credit::of(own_first(self.view.library, self.printed().into_iter()));

        let mut context = level.context.clone();
        context.insert_value("page", map! { title: title, section: "credits" });
        context.insert_value("credits", level.variables.credits(&credits));
        context.insert_value("bases", level.variables.bases());
        self.templates.render("credits.html", &context)
    }

    fn book_page(&self, level: &SiteLevel<'_, 'a>) -> PageResult {
        let title = self.view.labels.get(Label::TheBook);
        let outline = self.view.outline(self.with_base);
        let variables = self.variables("", Some(&outline));

        let mut context = level.context.clone();
        context.insert_value("page", map! { title: title, section: "book" });
        context.insert_value("chapters", variables.chapters(&outline, 2));
        context.insert_value("credits", variables.credits(&outline.credits));
        context.insert_value("bases", variables.bases());
        self.templates.render("book.html", &context)
    }

    /// A script and not JSON, since a page opened from disk may run a file but not fetch one.
    fn rolls_script(&self, level: &SiteLevel<'_, 'a>) -> String {
        let entries = if self.with_base { self.view.entries().collect() } else { self.printed() };
        let data =
            RollData { view: self.view, markup: &level.variables.markup, shown: None }.of(&entries);
        format!("window.glogcRolls = {data};\n")
    }

    fn tag_page(&self, level: &SiteLevel<'_, 'a>, page: &BrowsePage<'v, 'a>) -> PageResult {
        // A pack's own frame may know of no sections but the kinds.
        let section = page.entries[0].entry.key.kind.key();
        let kicker = self.view.labels.get(Label::FilterTag);

        let mut context = level.context.clone();
        context
            .insert_value("page", map! { title: &*page.title, section: section, kicker: kicker });
        browse::insert_list(&mut context, self.view.labels, &page.entries, Grouping::ByKind);
        let entries: Vec<&Entry> = page.entries.iter().map(|browsed| browsed.entry).collect();
        self.templates.render_about(&entries, browse::TEMPLATE, &context)
    }

    fn entry_page(
        &self,
        level: &SiteLevel<'_, 'a>,
        entries: &[&'a Entry],
        position: usize,
    ) -> PageResult {
        let entry = entries[position];
        let addresses =
            SiteAddresses { page: Some(&entry.key), ..level.variables.markup.addresses };
        let variables = Variables { view: self.view, markup: Html { addresses }, outline: None };
        let previous = entries[..position].last().map(|entry| variables.link(entry));
        let next = entries.get(position + 1).map(|entry| variables.link(entry));

        let to_tags = if self.shelf.is_some() { "../../../" } else { "../" };
        let tag_links = list(&entry.common.tags, |tag| {
            map! { name: &**tag, url: url(to_tags, &tag_path(tag)) }
        });

        let mut context = level.context.clone();
        let title = self.view.title(entry);
        context.insert_value("page", map! { title: title, section: entry.key.kind.key() });
        context.insert_value("entry", variables.entry(entry, 1));
        context.insert_value("used_by", variables.labelled(&self.view.used_by(entry)));
        context.insert_value("tag_links", tag_links);
        context.insert_value("previous", previous.into());
        context.insert_value("next", next.into());

        let own_page = kind_pages(entry.key.kind).into_iter().find(|name| self.templates.has(name));
        let template = own_page.as_deref().unwrap_or("entry.html");
        self.templates.render_about(&[entry], template, &context).map_err(|mistake| {
            Box::new(mistake.related("on the page of this entry", entry.origin.spot().place()))
        })
    }
}
