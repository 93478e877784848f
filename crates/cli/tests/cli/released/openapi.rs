//! The names in the released `openapi.json`, however today's lays its schemas out.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{assert_facts_kept, read};
use crate::client::Server;

/// Schemas refer to themselves, so some depth must end the walk. No new name is deeper than this.
const DEEPEST: usize = 9;

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// `node`, and all that it refers to or is made of.
fn parts<'a>(document: &'a Value, node: &'a Value) -> Vec<&'a Value> {
    let target = node["$ref"].as_str().map(|to| document.pointer(&to[1..]).expect(to));
    let members = ["allOf", "anyOf", "oneOf"].into_iter().flat_map(|key| items(&node[key]));
    let inner = target.into_iter().chain(members).flat_map(|part| parts(document, part));
    std::iter::once(node).chain(inner).collect()
}

/// The properties below a schema, and the values that each enumerates.
fn names(document: &Value, schema: &Value, place: &str, depth: usize) -> BTreeSet<String> {
    let mut found = BTreeSet::from([place.to_owned()]);
    for part in parts(document, schema) {
        let values = items(&part["enum"]).chain(part.get("const"));
        found.extend(values.map(|value| format!("{place} = {value}")));
        if depth == DEEPEST {
            continue;
        }
        let properties = fields(&part["properties"]).map(|(name, it)| (format!(".{name}"), it));
        for (step, inner) in properties.chain(part.get("items").map(|it| ("[]".into(), it))) {
            found.extend(names(document, inner, &format!("{place}{step}"), depth + 1));
        }
    }
    found
}

/// The media types and the headers of a request or a response.
fn message(document: &Value, message: &Value, place: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for part in parts(document, message) {
        found.extend(fields(&part["headers"]).map(|(name, _)| format!("{place} {name}")));
        for (media, content) in fields(&part["content"]) {
            found.extend(names(document, &content["schema"], &format!("{place} {media} "), 0));
        }
    }
    found
}

fn facts(document: &Value) -> BTreeSet<String> {
    let mut facts = BTreeSet::new();
    for (path, route) in fields(&document["paths"]) {
        for (method, operation) in fields(route).filter(|(_, it)| it.get("responses").is_some()) {
            let place = format!("{method} {path}");
            facts.insert(format!("{place} is named {}", operation["operationId"]));
            let parameters = items(&route["parameters"]).chain(items(&operation["parameters"]));
            for parameter in parameters.flat_map(|it| parts(document, it)) {
                if let Some(name) = parameter["name"].as_str() {
                    let place = format!("{place}?{name}");
                    facts.extend(names(document, &parameter["schema"], &place, 0));
                }
            }
            facts.extend(message(document, &operation["requestBody"], &format!("{place} takes")));
            for (status, response) in fields(&operation["responses"]) {
                facts.extend(message(document, response, &format!("{place} gives {status}")));
            }
        }
    }
    facts
}

#[test]
fn every_route_parameter_and_property_is_still_served() {
    let released = facts(&serde_json::from_str(&read("openapi.json")).unwrap());
    // One fact of each kind, to show that the document was understood.
    for fact in [
        "post /api/v1/mine?profile = \"coach\"",
        "post /api/v1/sheet gives 200 Keymove-Warnings",
        "get /api/v1/info gives 200 application/json .limits.jobs",
        "post /api/v1/solve gives 200 application/x-ndjson .solution.tries[].variations[].dual",
    ] {
        assert!(released.contains(fact), "{fact}");
    }
    let served = Server::start(&["--engine", "builtin"]).ask("GET /openapi.json", "", "");
    assert_facts_kept(&released, &facts(&serde_json::from_str(&served.body).unwrap()));
}

#[test]
fn the_layout_of_a_schema_does_not_matter() {
    let plain = json!({"properties": {"class": {"enum": ["easy", "hard"]}}});
    let generated = json!({
        "allOf": [{"properties": {"class": {"anyOf": [{"$ref": "#/Class"}, {"type": "null"}]}}}],
        "Class": {"oneOf": [{"const": "easy"}, {"const": "hard"}]},
    });
    assert_eq!(names(&generated, &generated, "", 0), names(&plain, &plain, "", 0));
    assert!(names(&plain, &plain, "", 0).contains(".class = \"hard\""));
}
