//! Fitting what is inherited to the stats of the game.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{ROLE_LISTS, ROLES};
use crate::library::Entry;
use crate::model::{Body, Derived, HouseRules, Reroll, Stat, StatRef, Stats, System};

/// Turns whatever names a stat that the game lacks into "none", and drops such a derived number.
pub fn fit_house_rules(values: &mut HouseRules) {
    let stats = Stat::read_list(&values["stats"]).unwrap_or_default();
    let find = |role: &Json| {
        let written = role.as_str()?;
        stats.iter().find(|stat| stat.is_called(written)).map(Stat::reference)
    };

    for &key in ROLES {
        values[key] = find(&values[key]).map_or(json!(StatRef::NONE), |stat| json!(stat));
    }
    for &key in ROLE_LISTS {
        let roles = values[key].as_array().into_iter().flatten();
        let all: Option<Vec<StatRef>> = roles.map(find).collect();
        values[key] = all.map_or(json!([StatRef::NONE]), |stats| json!(stats));
    }
    if let Json::Array(numbers) = &mut values["derived"] {
        numbers.retain(|number| {
            let derived = Derived::deserialize(number);
            derived.is_ok_and(|derived| derived.formula.unknown_variable(&stats).is_none())
        });
    }
}

/// Fits a race's `reroll` and a character's scores to the stats of the game.
pub fn fit_entry(entry: &mut Arc<Entry>, system: &System) {
    // A built-in entry fits its own stats, and is not compiled to find that out.
    if entry.pack.is_built_in() && entry.pack.system.stats == system.stats {
        return;
    }
    // An entry is shared with its own pack, so it is copied only if it has to change.
    match &entry.body {
        Body::Race(race) => {
            let Some(Reroll::Stat(written)) = &race.reroll else { return };
            // It may be written by a name that only its own pack gives the stat.
            let meant = entry.pack.system.stat(written).map_or(written.clone(), Stat::reference);
            let stat = system.stat(&meant).map(Stat::reference);
            if stat.as_ref() != Some(written)
                && let Body::Race(race) = &mut Arc::make_mut(entry).body
            {
                race.reroll = Some(stat.map_or(Reroll::None, Reroll::Stat));
            }
        }
        Body::Character(character) => {
            let mut scores = Stats::default();
            for stat in &system.stats {
                if let Some(score) = character.stats.get(stat) {
                    scores.set(stat, score);
                }
            }
            if !scores.0.keys().eq(character.stats.0.keys())
                && let Body::Character(character) = &mut Arc::make_mut(entry).body
            {
                character.stats = scores;
            }
        }
        _ => {}
    }
}
