//! Tiled saves XML or JSON. Both are read into the layout of its JSON.

use std::io::Read;

use base64::Engine;
use lockstep_media::text;
use quick_xml::events::{BytesStart, Event};
use serde_json::{Map, Value, json};

const MAX_DEPTH: usize = 64;
/// Of a map, once parsed: far above a real one, and within a few hundred megabytes.
const MAX_TEXT: usize = 16 << 20;

pub fn parse_document(bytes: &[u8]) -> Result<Value, String> {
    if bytes.len() > MAX_TEXT {
        return Err("too large: the limit for a map or a table of blocks is 16 MiB".into());
    }
    let text = text::decode(bytes);
    match text.trim_start().chars().next() {
        Some('{') => serde_json::from_str(&text).map_err(|error| format!("damaged JSON: {error}")),
        Some('<') => from_xml(&text).map_err(|error| format!("damaged XML: {error}")),
        _ => {
            Err("not a terrain: it is neither a PNG file, a Tiled map nor a table of blocks".into())
        }
    }
}

type Element = (String, Map<String, Value>);

fn from_xml(text: &str) -> Result<Value, Box<dyn std::error::Error>> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().trim_text(true);
    let mut open: Vec<Element> = Vec::new();
    loop {
        match reader.read_event()? {
            Event::Start(_) if open.len() == MAX_DEPTH => return Err("it nests too deeply".into()),
            Event::Start(tag) => open.push(element(&tag)?),
            Event::Text(text) => {
                if let Some((_, inner)) = open.last_mut() {
                    inner.insert("data".into(), json!(text.unescape()?));
                }
            }
            Event::End(_) => match (open.pop(), open.last_mut()) {
                (Some(child), Some(parent)) => adopt(parent, child),
                (root, _) => return Ok(root.unwrap_or_default().1.into()),
            },
            Event::Eof => return Err("the file ends too soon".into()),
            _ => {}
        }
    }
}

fn element(tag: &BytesStart) -> Result<Element, quick_xml::Error> {
    let name = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = Map::new();
    for attribute in tag.attributes() {
        let attribute = attribute?;
        attributes.insert(
            name(attribute.key.as_ref()),
            json!(attribute.unescape_value()?),
        );
    }
    Ok((name(tag.name().as_ref()), attributes))
}

fn adopt((parent_name, parent): &mut Element, (name, mut child): Element) {
    let mut take = |key: &str| child.remove(key).unwrap_or_default();
    let (list, item) = match (parent_name.as_str(), name.as_str()) {
        (_, "data" | "properties") => return parent.extend(child),
        (_, "image") => {
            let image = [
                ("image", take("source")),
                ("transparentcolor", take("trans")),
            ];
            return parent.extend(image.map(|(key, value)| (key.into(), value)));
        }
        (_, "polygon" | "polyline") => {
            let points = take("points");
            let pairs = points.as_str().unwrap_or_default().split_whitespace();
            let points = pairs.filter_map(|it| it.split_once(','));
            return drop(
                parent.insert(name, points.map(|(x, y)| json!({"x": x, "y": y})).collect()),
            );
        }
        (_, "ellipse" | "point" | "text") => return drop(parent.insert(name, true.into())),
        ("tile", "objectgroup") | (_, "tileoffset") => {
            return drop(parent.insert(name, child.into()));
        }
        ("data" | "chunk", "tile") => ("data", take("gid")),
        (_, "layer" | "objectgroup" | "group" | "imagelayer") => ("layers", child.into()),
        (_, "tileset") => ("tilesets", child.into()),
        (_, "tile") => ("tiles", child.into()),
        (_, "object") => ("objects", child.into()),
        (_, "chunk") => ("chunks", child.into()),
        (_, "property") => ("properties", child.into()),
        _ => return,
    };
    if let Value::Array(items) = parent.entry(list).or_insert(json!([])) {
        items.push(item);
    }
}

/// XML's numbers are text.
pub fn as_number(value: &Value) -> Option<f64> {
    let number = value
        .as_f64()
        .or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|it| it.abs() <= f64::from(u32::MAX))
}

/// 0 if it is absent.
pub fn number(owner: &Value, key: &str) -> f64 {
    as_number(&owner[key]).unwrap_or(0.0)
}

pub fn list<'a>(owner: &'a Value, key: &str) -> &'a [Value] {
    owner[key].as_array().map_or(&[], Vec::as_slice)
}

pub fn words<'a>(owner: &'a Value, key: &str) -> &'a str {
    owner[key].as_str().unwrap_or_default()
}

/// The `count` tile numbers of a layer, or of one of its chunks.
pub fn tile_numbers(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, String> {
    let numbers: Option<Vec<u32>> = match data {
        Value::Array(items) => items
            .iter()
            .map(|it| {
                as_number(it)
                    .or(it.is_null().then_some(0.0))
                    .map(|it| it as u32)
            })
            .collect(),
        Value::String(text) if words(layer, "encoding") == "base64" => {
            let text: String = text.split_whitespace().collect();
            let packed = base64::prelude::BASE64_STANDARD.decode(text);
            let packed = packed.map_err(|error| format!("its tiles are damaged: {error}"))?;
            let unpacked: Box<dyn Read> = match words(layer, "compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                other => {
                    return Err(format!(
                        "its tiles are packed with {other}: in the map's properties, choose CSV or zlib"
                    ));
                }
            };
            let mut bytes = Vec::new();
            let read = unpacked.take(4 * count as u64 + 4).read_to_end(&mut bytes);
            let (numbers, _) = bytes.as_chunks();
            read.ok()
                .map(|_| numbers.iter().copied().map(u32::from_le_bytes).collect())
        }
        Value::String(text) => text.split(',').map(|it| it.trim().parse().ok()).collect(),
        _ => None,
    };
    let numbers = numbers.filter(|it| it.len() == count);
    numbers.ok_or_else(|| format!("its tiles are damaged: there should be {count} numbers"))
}
