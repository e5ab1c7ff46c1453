use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::*;
use crate::source::Field;

/// What the `toml` crate makes of a text, with the same places.
fn by_the_toml_crate(text: &str) -> Option<Node> {
    let table = DeTable::parse(text).ok()?;
    converted(Spanned::new(0..0, DeValue::Table(table.into_inner())))
}

fn converted(spanned: Spanned<DeValue<'_>>) -> Option<Node> {
    let span = spanned.span();
    let value = match spanned.into_inner() {
        DeValue::String(text) => Value::Text(text.into_owned()),
        DeValue::Integer(number) => {
            Value::Integer(i64::from_str_radix(number.as_str(), number.radix()).ok()?)
        }
        DeValue::Float(number) => Value::Float(number.as_str().parse().ok()?),
        DeValue::Boolean(truth) => Value::Bool(truth),
        DeValue::Datetime(date) => Value::Date(date.to_string()),
        DeValue::Array(items) => {
            Value::List(items.into_iter().map(converted).collect::<Option<_>>()?)
        }
        DeValue::Table(table) => {
            let mut fields = Vec::new();
            for (key, value) in table {
                let key_span = key.span().into();
                fields.push(Field {
                    key: key.into_inner().into(),
                    key_span,
                    node: converted(value)?,
                });
            }
            Value::Table(fields)
        }
    };
    Some(Node::new(value, span))
}

#[track_caller]
fn assert_alike(text: &str) {
    let ours = format!("{:?}", document(text));
    assert_eq!(ours, format!("{:?}", by_the_toml_crate(text)), "in:\n{text}");
}

const KEY: &str = r#"(a|b|"a"|c)(( \. |\.)(a|b)){0,2}"#;

const VALUES: [&str; 22] = [
    "1",
    "0x1f",
    "1_000",
    "99999999999999999999",
    "01",
    "1.5e3",
    "true",
    "2020-02-30",
    "1979-05-27 07:32:00Z",
    "\"\"",
    "\"plain é\"",
    "\"a\\tb\\u00e9\\\"\"",
    "\"a\tb\"",
    "\"a\u{7f}\"",
    "\"open",
    "'\\'",
    "\"\"\"\n\"long\"\"\"\"",
    "[1, [], {a = 1},\n # why\n]",
    "{}",
    "{a.b = 1, a.c = {b = 2},\n}",
    "{a = {}, a.b = 1}",
    "{a.b = 1, a = 2}",
];

fn line() -> impl Strategy<Value = String> {
    prop_oneof![
        KEY.prop_map(|key| format!("[{key}]")),
        KEY.prop_map(|key| format!("[[ {key} ]] # more")),
        KEY.prop_map(|key| format!("{key} = 1")),
        (KEY, proptest::sample::select(&VALUES[..]))
            .prop_map(|(key, value)| format!("{key}={value}")),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_headings_and_keys_are_read_as_the_toml_crate_reads_them(
        lines in proptest::collection::vec(line(), 1..6),
    ) {
        assert_alike(&lines.join("\n"));
    }
}

#[test]
fn so_is_a_table_with_many_fields() {
    let parts: String = (0..40).map(|number| format!("[t.k{number}.part]\n")).collect();
    for number in [0, 15, 16, 39, 40] {
        assert_alike(&format!("{parts}[t.k{number}]\na = 1\n[t.k{number}.more]"));
        assert_alike(&format!("{parts}[t.k{number}]\n[t.k{number}]"));
        assert_alike(&format!("{parts}[t]\nk{number} = 1"));
    }
}

#[test]
fn and_what_is_nested_to_the_limit() {
    for depth in [79, 80, 81, 82] {
        assert_alike(&format!("a = {}{}", "[".repeat(depth), "]".repeat(depth)));
        assert_alike(&format!("{}a = 1", "a.".repeat(depth)));
        assert_alike(&format!("[{}a]", "a.".repeat(depth)));
    }
}
