//! From an action to the move of a BCPRPG character.

use serde_json::{Value, json};

use super::actions::{self, Action, Conviction};
use crate::cli::{
    Failure, lookup,
    packs::{chosen, typed},
};
use crate::diagnostic::{listed, quoted};
use crate::engine::play::{Cast, Casts, Examination, LevelUp, Played, Quote, Turn};
use crate::engine::{Refusal, Rule};
use crate::library::{Library, Typed};
use crate::render::view::{Audience, View};
use crate::text::fold;

pub fn play(turn: &mut Turn<'_, '_>, action: Action) -> Result<Played<Value>, Failure> {
    let library = turn.library;
    let words = |words: Vec<String>| Some(words.join(" ")).filter(|words| !words.is_empty());
    let played = match action {
        Action::Cast(args) => return cast(turn, &args),
        Action::Trigger { number } => return Ok(turn.trigger(number).map(|cast| report(turn, &cast))),
        Action::Destroy { number } => return Ok(turn.destroy(number).map(|pool| json!({ "pool": pool }))),
        Action::Cantrip { which } => turn.cantrip(words(which).as_deref()),
        Action::Memorize { spell, from, swap } => {
            turn.memorize(typed(library, &spell.name())?, from, chosen(library, swap.as_ref())?)
        }
        Action::Transcribe { spell, to } => turn.transcribe(typed(library, &spell.name())?, to),
        Action::Sleep => {
            turn.sleep();
            Ok(())
        }
        Action::Identify { item, study, sip, library: is_in_library } => turn.identify(
            chosen(library, words(item).as_ref())?,
            Examination { is_study: study, is_sipped: sip, is_in_library },
        ),
        Action::Xp { amount } => turn.gain_xp(award(library, &amount)?),
        Action::LevelUp(args) => turn.level_up(&LevelUp {
            class: chosen(library, args.class.as_ref())?,
            can_train: args.mentor,
            school: chosen(library, args.school.as_ref())?.map(Typed::reference),
            tradition: chosen(library, args.tradition.as_ref())?.map(Typed::reference),
            faith: chosen(library, args.faith.as_ref())?.map(Typed::reference),
            form: args.form,
        }),
        Action::Conviction { what: None | Some(Conviction::Earn) } => turn.earn_conviction(),
        Action::Conviction { what: Some(Conviction::Spend) } => turn.spend_conviction(),
        Action::Conviction { what: Some(Conviction::Add { words }) } => {
            turn.add_conviction(&crate::text::tidy(&words.join(" ")))
        }
        Action::Language { name } => turn.meet_language(&crate::text::tidy(&name.join(" "))),
        Action::Craft { spell, dice, trigger, class } => turn.craft(
            typed(library, &spell.name())?,
            dice,
            &crate::text::tidy(&trigger),
            chosen(library, class.as_ref())?,
        ),
        Action::Transgress => turn.transgress(),
        Action::Devote => turn.devote(),
        Action::Atone => turn.atone(),
        Action::Bless => turn.bless(),
        Action::Favor { lasts } => turn.favor(lasts),
        Action::Heresy => turn.heresy(),
        Action::Abandon => turn.abandon(),
        Action::Store(_)
        | Action::Regain { .. }
        | Action::Release { .. }
        | Action::Expire { .. }
        | Action::Recover { .. } => Err(Refusal::Forbidden(
            Rule("storing-a-spell"),
            format!("only a DCC wizard can do that, and {} is none", turn.name),
        )),
    };
    Ok(played.map(|()| json!({})))
}

fn cast(turn: &mut Turn<'_, '_>, args: &actions::Cast) -> Result<Played<Value>, Failure> {
    let (library, name) = (turn.library, args.spell.name());
    if args.burn.spellburn.is_some() || args.burn.luck > 0 || args.burn.luck_up_to > 0 {
        return Err(Failure::usage(format!("spellburn and Luck are for a DCC wizard, and {} is none", turn.name)));
    }
    let spell = typed(library, &name);
    if turn.find_cantrip(&name).is_some() && (spell.is_err() || (args.dice.is_none() && args.from.is_none())) {
        let pool = turn.dice_left();
        return Ok(turn.cantrip(Some(&name)).map(|()| report(turn, &Cast { pool, ..Cast::default() })));
    }
    let casts = Casts {
        spell: spell?,
        dice: args.dice,
        from: args.from,
        page_dice: args.page_dice,
        class: chosen(library, args.class.as_ref())?,
    };
    Ok(turn.cast(&casts).map(|cast| report(turn, &cast)))
}

fn report(turn: &Turn<'_, '_>, cast: &Cast) -> Value {
    let view = View::new(turn.library, Audience::Gm);
    let spell = match turn.told.iter().flat_map(|told| &told.quotes).next() {
        Some(Quote::Spell(spell, values)) => lookup::to_json(&view.with_values(values), spell.entry),
        Some(Quote::Text(entry, _, cantrip)) => json!({ "text": view.markdown(&entry.targets, cantrip), "stats": [] }),
        _ => json!({ "text": "", "stats": [] }),
    };
    json!({
        "dice": cast.faces.len(),
        "sum": cast.faces.iter().sum::<u32>(),
        "pool": cast.pool,
        "mishap": cast.mishap,
        "doom": cast.doom,
        "text": spell["text"],
        "stats": spell["stats"],
        "faces": cast.faces,
    })
}

fn award(library: &Library, written: &str) -> Result<i32, Failure> {
    let awards = json!(library.system().xp_awards);
    let awards = || awards.as_object().into_iter().flatten().map(|(name, amount)| (name.replace('_', "-"), amount));
    let wanted = fold(&written.replace('_', "-"));
    let named = || {
        awards()
            .find(|(name, _)| *name == wanted || name.split('-').next() == Some(&wanted))?
            .1
            .as_i64()?
            .try_into()
            .ok()
    };
    written.trim().parse().ok().or_else(named).ok_or_else(|| {
        Failure::usage(format!(
            "{} is not an amount of XP; write a number, {}",
            quoted(written),
            listed(awards().map(|(name, _)| quoted(name)), "or")
        ))
    })
}
