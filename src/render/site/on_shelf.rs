//! What is different about a pack's site when it is one of many.

use std::collections::{BTreeMap, HashSet};

use super::pack_folders::PackFolders;
use crate::library::{Entry, Image};
use crate::model::Key;
use crate::render::addresses::Addresses;
use crate::render::self_contained::SelfContained;

/// From a pack's folder to the top of the shelf.
pub const TO_SHELF: &str = "../../";

pub struct OnShelf<'s, 'a> {
    pub title: &'s str,
    pub folders: &'s PackFolders<'a>,
    /// The entries that have pages in this pack's folder.
    pub pages: HashSet<&'a Key>,
    /// Where its stylesheets and scripts are, from the top of the shelf. Empty if it has its own.
    pub assets: BTreeMap<String, String>,
    pub has_pdf: bool,
    pub drawings: SelfContained<'s>,
}

impl OnShelf<'_, '_> {
    /// From the pack's folder to the page of an entry that is printed with another pack.
    pub(super) fn path_elsewhere(&self, entry: &Entry) -> Option<String> {
        if self.pages.contains(&entry.key) {
            return None;
        }
        Some([TO_SHELF, &self.folders.path_of(entry)?].concat())
    }

    /// An SVG picture can hold a script, which would run if the picture had an address to open.
    pub(super) fn inside_page(&self, image: &Image) -> Option<String> {
        let (_, extension) = image.name.rsplit_once('.').unwrap_or_default();
        let is_bitmap =
            matches!(&*extension.to_lowercase(), "png" | "jpg" | "jpeg" | "gif" | "webp");
        if is_bitmap { None } else { Some((&self.drawings).image(image)) }
    }
}
