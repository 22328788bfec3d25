//! What goes back to the page: JSON, with bytes beside it.

use js_sys::{Array, JSON, Reflect, Uint8Array};
use serde_json::{Value, json};
use skerries_draw::{Bitmap, ColourBar, Mark, Scene, Viewer};
use wasm_bindgen::JsValue;

pub struct Reply(JsValue);

impl From<Value> for Reply {
    fn from(value: Value) -> Self {
        Self(JSON::parse(&value.to_string()).expect("it is JSON"))
    }
}

impl From<&[u8]> for Reply {
    fn from(bytes: &[u8]) -> Self {
        Self(Uint8Array::from(bytes).into())
    }
}

impl From<Bitmap> for Reply {
    fn from(Bitmap { width, height, pixels }: Bitmap) -> Self {
        Self::from(json!({ "width": width, "height": height })).with("pixels", &pixels[..])
    }
}

impl FromIterator<Reply> for Reply {
    fn from_iter<I: IntoIterator<Item = Reply>>(items: I) -> Self {
        Self(items.into_iter().map(|item| item.0).collect::<Array>().into())
    }
}

impl From<Reply> for JsValue {
    fn from(reply: Reply) -> Self {
        reply.0
    }
}

impl Reply {
    /// The object with one more entry.
    pub fn with(self, key: &str, value: impl Into<Self>) -> Self {
        Reflect::set(&self.0, &key.into(), &value.into().0).expect("it is an object");
        self
    }

    pub fn file(name: &str, bytes: &[u8]) -> Self {
        Self::from(json!({ "name": name })).with("bytes", bytes)
    }

    /// That of a `scene`, and of some `more` marks.
    pub fn legend(viewer: &Viewer, scene: &Scene, more: &[Mark]) -> Self {
        let bar = viewer.colour_bar().map(|ColourBar { label, colours, ticks }| {
            let colours = colours.iter().map(|[red, green, blue]| format!("rgb({red} {green} {blue})"));
            let ticks = ticks.iter().map(|(share, text)| json!({ "share": share, "text": text }));
            json!({ "label": label, "colours": Vec::from_iter(colours), "ticks": Vec::from_iter(ticks) })
        });
        let entry = |(icon, name): (Bitmap, String)| Self::from(json!({ "name": name })).with("icon", icon);
        Self::from(json!({ "colourBar": bar }))
            .with("entries", Self::from_iter(scene.symbols(more).into_iter().map(entry)))
    }
}

/// The size of text that suits a picture of so many `pixels`.
pub fn em(pixels: [usize; 2]) -> f32 {
    (pixels[0].max(pixels[1]) as f32 / 50.0).max(14.0)
}
