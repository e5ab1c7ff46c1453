//! Many packs as one site. Each has a folder with its own entries, and links to those it inherits.

mod assets;
mod pages;
mod reworded;

use std::sync::Arc;

use rayon::prelude::*;

use self::assets::SharedAssets;
use self::pages::ShelfPages;
use super::self_contained::SelfContained;
use super::site::{self, OnShelf, PackFolders, SEARCH_INDEX, Site, SiteOptions};
use super::templates::Templates;
use super::{Files, Unrendered, book};
use crate::language::{Labels, Language};
use crate::library::{Entry, Library, Pack};
use crate::model::Book;
use crate::search::{Index, IndexedPack};
use crate::source::Sources;
use crate::view::{Audience, View};

pub struct Shelf<'s> {
    pub sources: &'s Sources,
    pub title: &'s str,
    pub audience: Audience,
    pub options: SiteOptions,
    /// Gives the templates for one pack's pages.
    pub templates: &'s (dyn Fn(&Library) -> Result<Templates, Unrendered> + Sync),
}

pub struct ShelfPack<'a> {
    pub library: &'a Library,
    /// False for one that is there only because others extend it.
    pub is_listed: bool,
    pub pdf: Option<Vec<u8>>,
}

/// A pack in its place.
struct Shelved<'s, 'a> {
    view: &'s View<'a>,
    /// From the top of the shelf, with a `/` at the end.
    folder: &'s str,
    /// The entries that it has written or changed, kind by kind.
    own: Vec<&'a Entry>,
    /// The inherited ones that it has pages of its own for.
    reworded: Vec<&'a Entry>,
    is_listed: bool,
    has_pdf: bool,
}

impl Shelf<'_> {
    /// There must be a pack. Where two have one id, the earlier keeps it for its folder.
    pub fn render(&self, packs: Vec<ShelfPack<'_>>) -> Result<Files, Unrendered> {
        let folders = PackFolders::new(packs.iter().map(|pack| pack.library));
        let views: Vec<View<'_>> =
            packs.iter().map(|pack| View::for_site(pack.library, self.audience)).collect();

        let mut files = Files::new();
        let mut shelved = Vec::new();
        for (pack, view) in packs.into_iter().zip(&views) {
            let folder = folders.of_pack(&pack.library.pack).unwrap_or_default();
            let own = view.entries().filter(|entry| view.library.is_own(entry));
            let own = site::entries_by_kind(view, own).into_values().flatten().collect();
            let has_pdf = pack.pdf.is_some();
            let is_listed = pack.is_listed;
            shelved.push(Shelved { view, folder, own, reworded: Vec::new(), is_listed, has_pdf });
            files.extend(pack.pdf.map(|bytes| ([folder, book::FILE].concat(), bytes)));
        }
        shelved.sort_by_cached_key(|pack| {
            (!pack.is_listed, pack.view.library.pack.info.title.to_lowercase())
        });

        let found: Vec<_> = shelved
            .par_iter()
            .map(|pack| reworded::reworded(pack.view, &folders, &pack.own))
            .collect();
        for (pack, reworded) in shelved.iter_mut().zip(found) {
            pack.reworded = reworded;
        }

        // No contributor chooses the shelf's own words.
        let labels = Labels::new(shared_language(&shelved), []);
        let assets = SharedAssets::default();
        let sites: Vec<_> =
            shelved.par_iter().map(|pack| self.pack_site(pack, &folders, &assets)).collect();
        for (pack, site) in shelved.iter().zip(sites) {
            files.extend(
                site?.into_iter().map(|(path, bytes)| ([pack.folder, &path].concat(), bytes)),
            );
        }

        files.extend(self.own_pages(&shelved, &labels, &assets)?);
        files.extend(assets.into_files());
        files.insert(SEARCH_INDEX.into(), search_index(&shelved, &labels).into_bytes());
        Ok(files)
    }

    fn pack_site<'a>(
        &self,
        pack: &Shelved<'_, 'a>,
        folders: &PackFolders<'a>,
        shared: &SharedAssets,
    ) -> Result<Files, Unrendered> {
        let view = pack.view;
        let templates = (self.templates)(view.library)?;
        let mut on_shelf = OnShelf {
            title: self.title,
            folders,
            pages: pack.own.iter().chain(&pack.reworded).map(|entry| &entry.key).collect(),
            assets: Default::default(),
            has_pdf: pack.has_pdf,
            drawings: SelfContained::new(self.sources.files()),
        };

        // A pack's own templates look for all these at the top of the pack's site.
        let mut files = site::assets(&templates)?;
        if templates.has_overrides() {
            let index = Index::of_packs(vec![IndexedPack::alone(view, pack.own.clone())]);
            files.insert(SEARCH_INDEX.into(), index.to_script().into_bytes());
        } else {
            on_shelf.assets = shared.add(std::mem::take(&mut files));
        }

        let site = Site::new(view, &templates, self.options.with_base, Some(&on_shelf));
        files.extend(site.into_files(self.sources.files(), self.options.picture_size)?);
        on_shelf.drawings.finish()?;
        Ok(files)
    }

    fn own_pages(
        &self,
        packs: &[Shelved<'_, '_>],
        labels: &Labels,
        shared: &SharedAssets,
    ) -> Result<Files, Unrendered> {
        let first = Pack::clone(&packs[0].view.library.pack);
        let style = Pack { labels: labels.clone(), book: Book::default(), ..first };
        let templates = Templates::in_style_of(self.sources, Arc::new(style))?;

        let paths = shared.add(site::assets(&templates)?);
        let assets = |root: &str| site::frame::asset_urls(root, |name| paths[name].clone());
        ShelfPages { title: self.title, labels, templates: &templates, packs, assets: &assets }
            .render()
    }
}

/// The language of all the listed packs, or English if they differ.
fn shared_language(packs: &[Shelved<'_, '_>]) -> Language {
    let listed = packs.iter().filter(|pack| pack.is_listed);
    let mut languages = listed.map(|pack| pack.view.library.pack.language());
    match languages.next() {
        Some(first) if languages.all(|other| other.code() == first.code()) => first.clone(),
        _ => Language::default(),
    }
}

fn search_index(packs: &[Shelved<'_, '_>], labels: &Labels) -> String {
    let mut indexed = Vec::new();
    for Shelved { view, folder, own, reworded, .. } in packs {
        indexed.push(IndexedPack { view, entries: own.clone(), folder, is_local: false });
        if !reworded.is_empty() {
            indexed.push(IndexedPack { view, entries: reworded.clone(), folder, is_local: true });
        }
    }
    Index::of_packs(indexed).to_script_in(labels)
}
