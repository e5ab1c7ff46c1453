//! `copyfit`: a text that does not end with a few lines on a page of their own.

use typst::diag::SourceResult;
use typst::engine::Engine;
use typst::foundations::{Content, Packed, StyleChain, elem};
use typst::introspection::Locator;
use typst::layout::{Abs, Fragment, Frame, Ratio, Regions, Size};

use super::{Setter, page_height};

/// Setting a longer text again takes too much time.
const MAX_PAGES_TO_TIGHTEN: usize = 5;

/// A shorter text leaves too little in Typst's cache to be worth clearing it for.
const MIN_PAGES_TO_FORGET: usize = 3;

/// A page that gives up lines keeps this part of its height.
const LEAST_KEPT: f64 = 0.5;

/// Within columns, all that is said here of pages goes for columns.
#[elem]
pub struct CopyfitElem {
    /// The body in ever tighter settings. The first that saves the last page takes its place.
    #[default(Vec::new())]
    pub tighter: Vec<Content>,

    /// A last page that is less full than this is worth saving.
    #[default(Ratio::new(0.42))]
    pub sparse: Ratio,

    /// If it cannot be saved, the page before gives up lines until it is this full.
    #[default(Ratio::zero())]
    pub least: Ratio,

    /// How much of its usual height a picture may have. Templates set it and read it.
    #[default(Ratio::one())]
    pub picture_height: Ratio,

    /// Whether Typst may forget how it set all that came before. That saves memory in a book.
    #[default(false)]
    pub forget: bool,

    /// The text as it is meant to be set.
    #[required]
    pub body: Content,
}

pub fn layout(
    element: &Packed<CopyfitElem>,
    engine: &mut Engine,
    locator: Locator,
    styles: StyleChain,
    regions: Regions,
) -> SourceResult<Fragment> {
    let frames = fit(element, Setter { engine, locator, styles }, regions)?;

    // Typst would keep every try at every chapter, from each of its passes over the book.
    if element.forget.get(styles) && frames.len() >= MIN_PAGES_TO_FORGET {
        typst::comemo::evict(0);
    }
    Ok(Fragment::frames(frames))
}

fn fit(
    element: &CopyfitElem,
    mut setter: Setter<'_, '_>,
    regions: Regions<'_>,
) -> SourceResult<Vec<Frame>> {
    let styles = setter.styles;
    let Some(page) = page_height(regions) else {
        return setter.set(&element.body, regions);
    };
    let plain_pages = Regions { backlog: &[], ..regions };
    let frames = setter.set(&element.body, plain_pages)?;
    let [.., before, last] = &frames[..] else {
        return setter.set(&element.body, regions);
    };

    let is_sparse = last.height() < page * element.sparse.get(styles).get();
    if is_sparse && frames.len() <= MAX_PAGES_TO_TIGHTEN {
        let settings = element.tighter.get_ref(styles);
        if let Some(tighter) = first_shorter(&mut setter, settings, plain_pages, frames.len())? {
            return setter.set(tighter, regions);
        }
    }

    let lacking = page * element.least.get(styles).get() - last.height();
    let shortened = before.height() - lacking;
    if lacking <= Abs::zero() || shortened < page * LEAST_KEPT {
        return setter.set(&element.body, regions);
    }

    // A picture that the shorter page cannot hold would leave it blank.
    let index = frames.len() - 2;
    let shared = set_with_short_page(&mut setter, &element.body, plain_pages, index, shortened)?;
    if shared.len() != frames.len() || shared[index].height() < shortened * LEAST_KEPT {
        return setter.set(&element.body, regions);
    }
    set_with_short_page(&mut setter, &element.body, regions, index, shortened)
}

/// The first of the settings that takes fewer than `pages`.
fn first_shorter<'a>(
    setter: &mut Setter<'_, '_>,
    settings: &'a [Content],
    regions: Regions<'_>,
    pages: usize,
) -> SourceResult<Option<&'a Content>> {
    // If the tightest does not, the others need not be tried.
    let Some((tightest, looser)) = settings.split_last() else { return Ok(None) };
    if setter.set(tightest, regions)?.len() >= pages {
        return Ok(None);
    }
    for setting in looser {
        if setter.set(setting, regions)?.len() < pages {
            return Ok(Some(setting));
        }
    }
    Ok(Some(tightest))
}

/// Sets `body` with the page at `index` no higher than `limit`.
fn set_with_short_page(
    setter: &mut Setter<'_, '_>,
    body: &Content,
    regions: Regions<'_>,
    index: usize,
    limit: Abs,
) -> SourceResult<Vec<Frame>> {
    let count = regions.backlog.len().max(index) + 1;
    let mut heights: Vec<Abs> = regions.iter().take(count).map(|size| size.y).collect();
    heights[index].set_min(limit);
    let size = Size::new(regions.size.x, heights[0]);
    setter.set(body, Regions { size, backlog: &heights[1..], ..regions })
}
