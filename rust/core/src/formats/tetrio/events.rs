//! The events of a game. They are nearly all of a file, so each is read in one pass.

use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::named;
use crate::board::Action;
use crate::game::Subframe;

pub(super) struct Event<'a> {
    pub frame: u64,
    pub what: Happening<'a>,
}

pub(super) enum Happening<'a> {
    Press(Action, Subframe),
    /// The press of a key that was already down when the game began.
    Hoist(Action, Subframe),
    Release(Action, Subframe),
    /// A key that does nothing, with its name if it is not known.
    Idle(Subframe, Option<Box<str>>),
    Retry,
    Attack(Box<Attack>),
    /// The confirmation of the attack that has this id.
    Confirm(Option<u64>),
    /// The whole state of the game.
    Full(&'a RawValue),
    End(Option<&'a RawValue>),
    /// Something that changes no game.
    Ignored,
    /// An event that is not known, by its name.
    Unknown(Box<str>),
}

#[derive(Deserialize)]
pub(super) struct Attack {
    #[serde(rename = "amt")]
    pub rows: u32,
    #[serde(rename = "column")]
    pub hole: Option<u8>,
    /// The number of this player's attacks that the opponent had seen.
    #[serde(rename = "ackiid")]
    pub seen: Option<usize>,
    #[serde(rename = "cid")]
    pub id: Option<u64>,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Field {
    Frame,
    Type,
    Data,
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "lowercase")]
enum Type {
    KeyDown,
    KeyUp,
    Ige,
    Full,
    End,
    Start,
    Targets,
    Other(String),
}

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "camelCase")]
enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    RotateCW,
    RotateCCW,
    Rotate180,
    Hold,
    Undo,
    Retry,
    Other(String),
}

#[derive(Deserialize)]
#[serde(expecting = "a key and its subframe")]
struct KeyData {
    key: Key,
    subframe: f64,
    hoisted: Option<bool>,
}

/// What the server sent. The older layout wraps it in another message, whose type is `ige`.
#[derive(Deserialize)]
#[serde(expecting = "a message")]
struct Message<'a> {
    r#type: Option<String>,
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    cid: Option<u64>,
}

impl<'de: 'a, 'a> Deserialize<'de> for Event<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(EventVisitor)
    }
}

struct EventVisitor;

impl<'de> Visitor<'de> for EventVisitor {
    type Value = Event<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an event")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Event<'de>, A::Error> {
        let (mut frame, mut r#type, mut key, mut data) = (None, None, None, None);
        while let Some(field) = map.next_key()? {
            match field {
                Field::Frame => frame = Some(map.next_value()?),
                Field::Type => r#type = Some(map.next_value()?),
                Field::Data if matches!(r#type, Some(Type::KeyDown | Type::KeyUp)) => {
                    key = Some(map.next_value()?);
                }
                Field::Data => data = map.next_value()?,
                Field::Other => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        let what = match r#type.ok_or_else(|| Error::missing_field("type"))? {
            Type::KeyDown => key_event(key.map_or_else(|| parse(data), Ok)?, true)?,
            Type::KeyUp => key_event(key.map_or_else(|| parse(data), Ok)?, false)?,
            Type::Ige => message(parse(data)?)?,
            Type::Full => data.map_or(Happening::Ignored, Happening::Full),
            Type::End => Happening::End(data),
            Type::Start | Type::Targets => Happening::Ignored,
            Type::Other(name) => Happening::Unknown(named("event", &name).into()),
        };
        Ok(Event { frame: frame.ok_or_else(|| Error::missing_field("frame"))?, what })
    }
}

fn parse<'a, T: Deserialize<'a>, E: Error>(data: Option<&'a RawValue>) -> Result<T, E> {
    T::deserialize(data.ok_or_else(|| E::missing_field("data"))?).map_err(|error| {
        // The error's line and column are within `data`. They are cut off, so that the caller adds
        // those in the file.
        let message = error.to_string();
        E::custom(message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0))
    })
}

#[inline]
fn key_event<E: Error>(data: KeyData, is_down: bool) -> Result<Happening<'static>, E> {
    let subframe = Subframe::new(data.subframe).map_err(E::custom)?;
    let action = match data.key {
        Key::MoveLeft => Action::Left,
        Key::MoveRight => Action::Right,
        Key::SoftDrop => Action::SoftDrop,
        Key::HardDrop => Action::HardDrop,
        Key::RotateCW => Action::RotateCw,
        Key::RotateCCW => Action::RotateCcw,
        Key::Rotate180 => Action::Rotate180,
        Key::Hold => Action::Hold,
        Key::Retry => return Ok(Happening::Retry),
        Key::Undo => return Ok(Happening::Idle(subframe, None)),
        Key::Other(name) => return Ok(Happening::Idle(subframe, Some(named("key", &name).into()))),
    };
    Ok(match (is_down, data.hoisted) {
        (true, Some(true)) => Happening::Hoist(action, subframe),
        (true, _) => Happening::Press(action, subframe),
        (false, _) => Happening::Release(action, subframe),
    })
}

fn message<E: Error>(mut message: Message<'_>) -> Result<Happening<'static>, E> {
    if message.r#type.as_deref() == Some("ige") {
        message = parse(message.data)?;
    }
    let is_confirmation = match message.r#type.as_deref() {
        Some("interaction") => false,
        Some("interaction_confirm") => true,
        _ => return Ok(Happening::Ignored),
    };
    let content: Message<'_> = parse(message.data)?;
    let id = content.cid.or(message.cid);
    Ok(match content.r#type.as_deref() {
        Some("garbage") if is_confirmation => Happening::Confirm(id),
        Some("garbage") => Happening::Attack(Box::new(Attack { id, ..parse(message.data)? })),
        Some("targeted") => Happening::Ignored,
        other => Happening::Unknown(named("interaction", other.unwrap_or_default()).into()),
    })
}
