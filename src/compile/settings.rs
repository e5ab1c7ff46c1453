//! From a parsed manifest to a [`Pack`]: references resolved, and house rules laid over the bases'.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::fault_messages::{misread, unusable};
use super::labels;
use super::manifest::ParsedManifest;
use super::resolve::Resolver;
use super::scope::Scope;
use super::{coherence, defaults, game};
use crate::diagnostic::Diagnostic;
use crate::format::Shape;
use crate::library::{Pack, Targets};
use crate::model::{HouseRules, Manifest, System};
use crate::source::Origin;

/// Returns the pack, and those of its own house rules that are sound.
pub fn finish(
    manifest: ParsedManifest,
    scope: &Scope<'_>,
    file_count: usize,
    problems: &mut Vec<Diagnostic>,
) -> (Arc<Pack>, HouseRules) {
    let ParsedManifest { mut origin, mut values, .. } = manifest;
    let targets = match &mut origin {
        Some(origin) => resolve(origin, &mut values, scope, problems),
        None => Targets { language: scope.language.clone(), ..Targets::default() },
    };

    let Manifest {
        pack: info, system: mut house_rules, lints, labels: mut own_labels, book, ..
    } = values;
    if let Some(origin) = &origin {
        labels::check(origin, &mut own_labels, problems);
    }
    let labels = labels::over_bases(scope.language.clone(), &own_labels, &scope.inherited.packs);
    let inherited = inherited_rules(scope, &house_rules);
    let mut system = system(&inherited, &mut house_rules, origin.as_ref(), problems);
    system.is_classless = !scope.format.terms.has_classes;
    let pack = Pack {
        root: scope.root.clone(),
        format: Arc::clone(scope.format),
        info,
        system,
        lints,
        book,
        own_labels,
        labels,
        origin,
        targets,
        files: file_count,
        system_values: OnceLock::new(),
    };
    (Arc::new(pack), house_rules)
}

/// A game with stats of its own is another game, and does not start from the built-in kit.
fn inherited_rules<'a>(scope: &Scope<'a>, own: &HouseRules) -> Cow<'a, HouseRules> {
    let is_set = |key: &str| {
        let mut bases = scope.inherited.lineage.iter();
        own.contains_key(key) || bases.any(|base| base.house_rules.contains_key(key))
    };
    let mut rules = Cow::Borrowed(&scope.inherited.system);
    if is_set("stats") && !is_set("starting_kit") {
        rules.to_mut().insert("starting_kit".into(), serde_json::Value::Array(Vec::new()));
    }
    rules
}

/// Resolves the references in the tree, and reads `values` from it again.
fn resolve(
    origin: &mut Origin,
    values: &mut Manifest,
    scope: &Scope<'_>,
    problems: &mut Vec<Diagnostic>,
) -> Targets {
    let mut resolver = Resolver::new(scope, &origin.file);
    resolver.walk(&mut origin.node, Shape::manifest());
    problems.append(&mut resolver.problems);
    let targets = resolver.targets;
    coherence::check_system(origin, problems);

    match Manifest::deserialize(&origin.node) {
        Ok(mut resolved) => {
            // `remove` was resolved earlier, and is no longer in the tree.
            resolved.pack.remove = std::mem::take(&mut values.pack.remove);
            *values = resolved;
        }
        Err(cause) => problems.push(misread(cause, &origin.file, &origin.node)),
    }
    values.system.retain(|key, _| origin.spot().key("system").key(key).is_sound());
    targets
}

/// The house rules over what is inherited. One that cannot be read is reported, and dropped.
fn system(
    inherited: &HouseRules,
    own: &mut HouseRules,
    origin: Option<&Origin>,
    problems: &mut Vec<Diagnostic>,
) -> System {
    // Most packs change no number of the built-in game.
    if defaults::has_all(inherited) && defaults::has_all(own) {
        return defaults::SYSTEM.clone();
    }
    if let Ok(system) = system_with(inherited, own.clone()) {
        return system;
    }

    // Try the rules one at a time, to find those that are at fault.
    own.retain(|key, value| {
        let alone = HouseRules::from_iter([(key.clone(), value.clone())]);
        let Err(cause) = system_with(inherited, alone) else { return true };
        if let Some(origin) = origin {
            let place = origin.spot().key("system").key(key).place();
            problems.push(unusable(place, &cause.to_string()));
        }
        false
    });
    system_with(inherited, own.clone())
        .expect("each rule can be read alone, and so could each inherited one")
}

fn system_with(inherited: &HouseRules, own: HouseRules) -> serde_json::Result<System> {
    let mut values = inherited.clone();
    values.extend(own);
    game::fit_house_rules(&mut values);
    System::deserialize(serde_json::Value::Object(values))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn the_defaults_need_no_fitting_to_their_own_stats() {
        let fitted = system_with(defaults::VALUES.as_object().unwrap(), HouseRules::new());
        assert_eq!(json!(fitted.unwrap()), json!(*defaults::SYSTEM));
    }
}
