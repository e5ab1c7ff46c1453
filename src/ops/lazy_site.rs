//! A site whose files are made when they are asked for.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::build::{self, BuildRequest};
use super::{Failure, FrontEnd};
use crate::diagnostic::SourceFile;
use crate::library::{Image, Library};
use crate::render::{Files, pictures, site, templates};
use crate::search::Index;
use crate::view::View;

pub struct LazySite {
    front_end: FrontEnd,
    library: Arc<Library>,
    request: BuildRequest,
    /// The same for two sites that are made from the same files.
    pub checksum: u32,
    made: Mutex<Made>,
    whole: OnceLock<Files>,
}

struct Made {
    files: Files,
    /// Those that some page has shown. Any other may be a secret.
    images: BTreeMap<String, Image>,
}

impl LazySite {
    /// The library must have no errors, and no HTML templates, which could fail on any page.
    pub fn new(
        front_end: &FrontEnd,
        library: Arc<Library>,
        request: BuildRequest,
    ) -> Result<Self, Failure> {
        let files = site::assets(&front_end.templates(&library, templates::HTML)?)?;
        let checksum = checksum(front_end, &library, &files)?;
        let made = Mutex::new(Made { files, images: BTreeMap::new() });
        Ok(Self {
            front_end: front_end.clone(),
            library,
            request,
            checksum,
            made,
            whole: OnceLock::new(),
        })
    }

    /// `None` if the site has no such file.
    pub fn get(&self, path: &str) -> Result<Option<Vec<u8>>, Failure> {
        let made = || self.made.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bytes) = made().files.get(path) {
            return Ok(Some(bytes.clone()));
        }
        let image = made().images.get(path).cloned();
        if let Some(image) = image {
            let files = self.front_end.files();
            if !files.exists(&image.file) {
                return Ok(None);
            }
            // It is kept, so that the last good page stays whole if the file goes.
            let bytes = pictures::read_at(files, &image, self.request.picture_size)?;
            made().files.insert(path.into(), bytes.clone());
            return Ok(Some(bytes));
        }
        if path.starts_with("images/") {
            return Ok(self.whole()?.get(path).cloned());
        }

        let BuildRequest { audience, with_base, .. } = self.request;
        let text = if path == site::SEARCH_INDEX {
            Index::new(&View::for_site(&self.library, audience)).to_script()
        } else if let Some(page) =
            build::page(&self.front_end, &self.library, path, audience, with_base)?
        {
            made().images.extend(page.images);
            page.html
        } else {
            return Ok(None);
        };
        made().files.insert(path.into(), text.clone().into_bytes());
        Ok(Some(text.into_bytes()))
    }

    /// Only all the pages together can tell whether a picture is on one of them.
    fn whole(&self) -> Result<&Files, Failure> {
        if let Some(files) = self.whole.get() {
            return Ok(files);
        }
        let (_, files) =
            build::build(&self.front_end, &self.library, &self.request)?.outputs.remove(0);
        Ok(self.whole.get_or_init(|| files))
    }
}

fn checksum(front_end: &FrontEnd, library: &Library, assets: &Files) -> Result<u32, Failure> {
    let manifests = library.packs().filter_map(|pack| Some(&pack.origin.as_ref()?.file));
    let mut sources: Vec<&Arc<SourceFile>> =
        manifests.chain(library.all().flat_map(|entry| entry.files())).collect();
    sources.extend(library.all().flat_map(|entry| entry.text_files()));
    sources.dedup_by(|a, b| Arc::ptr_eq(a, b));
    sources.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    sources.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());

    let mut hasher = crc32fast::Hasher::new();
    for source in sources {
        hasher.update(source.path.as_os_str().as_encoded_bytes());
        hasher.update(source.text.as_bytes());
    }
    for bytes in assets.values() {
        hasher.update(bytes);
    }
    let targets =
        library.packs().map(|pack| &pack.targets).chain(library.all().map(|entry| &entry.targets));
    let pictures: std::collections::BTreeSet<_> =
        targets.flat_map(|targets| targets.images.values()).map(|image| &image.file).collect();
    for picture in pictures {
        hasher.update(&front_end.files().read(picture)?);
    }
    Ok(hasher.finalize())
}
