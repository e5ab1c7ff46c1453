//! Where the links and images of an output lead.

use std::{collections::BTreeMap, sync::Mutex};

use crate::library::{Entry, Image};

pub trait Addresses: Sync {
    /// `None` leaves the link as plain words.
    fn entry(&self, entry: &Entry) -> Option<String>;
    fn image(&self, image: &Image) -> String;
}

/// The images that an output shows, and so has to bring along.
#[derive(Default)]
pub struct Gallery(Mutex<BTreeMap<String, Image>>);

impl Gallery {
    /// Notes the image, and gives its path in the output.
    pub fn show(&self, image: &Image) -> String {
        let path = format!("images/{}", image.name);
        if let Ok(mut images) = self.0.lock() {
            // Of two uses of one image, which comes first must not depend on the threads.
            let order = |image: &Image| (image.place.file.path.clone(), image.place.span);
            if images.get(&path).is_none_or(|known| order(image) < order(known)) {
                images.insert(path.clone(), image.clone());
            }
        }
        path
    }

    /// By their paths in the output.
    pub fn into_images(self) -> BTreeMap<String, Image> {
        self.0.into_inner().unwrap_or_default()
    }
}
