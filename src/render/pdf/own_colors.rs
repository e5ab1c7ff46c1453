//! Lets the colors that a pack's own template sets reach all that was defined before it.
//!
//! A Typst function keeps the values that it saw when it was defined, so `#let accent = ...` in
//! `custom.typ` comes too late for the theme. The source is therefore run once without being laid
//! out, and the colors that it ends with go to `theme.typ` as `sys.inputs`.

use typst::World;
use typst::comemo::Track;
use typst::engine::{Route, Sink, Traced};
use typst::foundations::{Dict, Value};

use super::world::PackWorld;

const COLORS: [&str; 3] = ["accent", "faint", "hairline"];

/// None if the source has a mistake, which typesetting will report.
pub fn find(pack_world: &PackWorld) -> Dict {
    let world: &dyn World = pack_world;
    let evaluated = typst_eval::eval(
        world.track(),
        world.library(),
        Traced::default().track(),
        Sink::new().track_mut(),
        Route::default().track(),
        &pack_world.parse(),
    );

    let mut colors = Dict::new();
    let Ok(module) = evaluated else { return colors };
    for name in COLORS {
        if let Some(binding) = module.scope().get(name)
            && let Value::Color(_) = binding.read()
        {
            colors.insert(name.into(), binding.read().clone());
        }
    }
    colors
}
