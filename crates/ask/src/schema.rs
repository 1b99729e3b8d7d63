//! One JSON Schema of every question, from which the page's and Python's types are generated.

use schemars::{
    Schema, SchemaGenerator,
    generate::SchemaSettings,
    json_schema,
    transform::{RecursiveTransform, Transform},
};
use serde_json::{Value, json};

use crate::{Answer, Keys, Question, questions};

const DEFINITIONS: &str = "#/definitions/";

/// What gives the schemas of one question.
#[derive(Clone, Copy)]
pub(crate) struct Schemas {
    request: fn(&mut SchemaGenerator) -> Schema,
    answer: fn(&mut SchemaGenerator) -> Schema,
}

impl Schemas {
    pub(crate) const fn of<Q: Question>() -> Self {
        Self {
            request: SchemaGenerator::subschema_for::<Q>,
            answer: SchemaGenerator::subschema_for::<Answer<Q::Figures>>,
        }
    }
}

/// The schema of an object that has, under each question's route, its `request` and its `answer`.
pub fn schema() -> Schema {
    let mut reader = SchemaSettings::draft07().for_deserialize().into_generator();
    let mut writer = SchemaSettings::draft07().for_serialize().into_generator();
    let requests: Vec<_> = questions().map(|question| (question.schemas.request)(&mut reader)).collect();
    let answers: Vec<_> = questions().map(|question| (question.schemas.answer)(&mut writer)).collect();
    let mut definitions = writer.take_definitions(true);
    let read = reader.take_definitions(true);

    // A type may be read in more forms than it is written in. A request's form then has its own name.
    let differs = |name: &str| {
        let has_parts = read[name].to_string().contains(DEFINITIONS);
        definitions.get(name).is_some_and(|written| *written != read[name] || has_parts)
    };
    let renamed: Vec<String> = read.keys().filter(|name| differs(name)).cloned().collect();
    let name_in_request =
        |name: &str| if renamed.iter().any(|it| it == name) { format!("Given{name}") } else { name.into() };
    let mut rename = RecursiveTransform(|schema: &mut Schema| {
        if let Some(name) = schema.get("$ref").and_then(|path| path.as_str()?.strip_prefix(DEFINITIONS)) {
            schema.insert("$ref".into(), format!("{DEFINITIONS}{}", name_in_request(name)).into());
        }
    });
    for (name, mut definition) in read {
        rename.transform((&mut definition).try_into().expect("a definition is a schema"));
        definitions.insert(name_in_request(&name), definition);
    }

    let mut routes = Keys::new();
    for ((question, mut request), answer) in questions().zip(requests).zip(answers) {
        rename.transform(&mut request);
        let parts = json!({ "request": request, "answer": answer });
        routes.insert(
            question.name.into(),
            json!({ "type": "object", "properties": parts, "required": ["request", "answer"] }),
        );
    }
    let names: Vec<Value> = routes.keys().map(|name| name.as_str().into()).collect();
    json_schema!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Questions",
        "description": "The request and the answer of each question, by its route.",
        "type": "object",
        "properties": routes,
        "required": names,
        "definitions": definitions,
    })
}

#[test]
fn no_two_types_share_a_name() {
    // The schema tells them apart by a number, which would pass from one to the other as questions are added.
    let schema = schema();
    let names = schema.get("definitions").and_then(Value::as_object).unwrap().keys();
    let numbered: Vec<_> = names.filter(|name| name.ends_with(|last: char| last.is_ascii_digit())).collect();
    assert!(numbered.is_empty(), "name these with #[schemars(rename)]: {numbered:?}");
}
