//! Reads the overlay's windows and images.

use darn_protocol::{Dialog, Picture, Screen, Window};
use darn_raster::Format;
use darn_vm::{Objects, Ref, Value, Vm};

const DISPLAY: &str = "sun/awt/darn/Display";
/// A larger image is shown with only some of its rows and columns.
const MOST_PIXELS: usize = 1 << 22;

/// The open windows and the image being drawn, or `None` if there are none.
pub fn screen(vm: &Vm) -> Option<Screen> {
    let display = |name| Object::of(vm.objects(), vm.objects().static_field(DISPLAY, name)?);
    let windows: Vec<Window> = display("windows")?.elements().filter_map(|peer| window(peer, vm.steps())).collect();
    let image = display("easel").and_then(|pixels| picture(pixels, vm.steps()));
    let is_held = vm.objects().static_field(DISPLAY, "isHeld") == Some(Value::Int(1));
    let millis = vm.elapsed_nanos() / 1_000_000;
    (image.is_some() || !windows.is_empty()).then_some(Screen { windows, image, millis, is_held })
}

fn window(peer: Object, step: u64) -> Option<Window> {
    let dialog = |question: Object| {
        let buttons = question.object("labels")?.elements().filter_map(Object::text).collect();
        Some(Dialog { buttons, wants_text: question.object("field").is_some() })
    };
    Some(Window {
        number: peer.count("number")? as u32,
        title: peer.object("title").and_then(Object::text),
        is_blocked: peer.count("isBlocked")? != 0,
        is_listening: peer.count("isListening")? != 0,
        dialog: peer.object("question").and_then(dialog),
        picture: picture(peer.object("pixels")?, step)?,
    })
}

/// Reads a `sun.awt.darn.Pixels`.
pub(crate) fn picture(pixels: Object, step: u64) -> Option<Picture> {
    let (width, height, stride) = (pixels.count("width")?, pixels.count("height")?, pixels.count("stride")?);
    let format = Format::of_type(pixels.count("type")? as i32)?;
    let data = pixels.object("data")?.bytes()?.get(pixels.count("offset")?..)?;
    let skip = (1..).find(|&skip| width.div_ceil(skip).saturating_mul(height.div_ceil(skip)) <= MOST_PIXELS)?;
    let mut rgba = Vec::with_capacity(width.div_ceil(skip) * height.div_ceil(skip));
    for y in (0..height).step_by(skip) {
        let row = data.get(y * stride..)?.get(..width * format.size())?.chunks_exact(format.size());
        rgba.extend(row.step_by(skip).map(|pixel| format.decode(pixel).rotate_left(8).to_be_bytes()));
    }
    let stamps = pixels.object("stamps").and_then(Object::bytes).filter(|_| skip == 1).unwrap_or_default();
    let (width, height) = (width.div_ceil(skip) as u32, height.div_ceil(skip) as u32);
    Some(Picture { width, height, rgba: rgba.into_flattened(), stamps: stamps.into(), step })
}

/// An object of one of the overlay's final classes, or an array.
#[derive(Clone, Copy)]
pub(crate) struct Object<'v>(Objects<'v>, Ref);

impl<'v> Object<'v> {
    pub fn of(objects: Objects<'v>, value: Value) -> Option<Self> {
        match value {
            Value::Ref(object) if !object.is_null() => Some(Self(objects, object)),
            _ => None,
        }
    }

    fn field(self, name: &str) -> Option<Value> {
        self.0.field(self.1, self.0.class_name(self.1)?, name)
    }

    fn object(self, name: &str) -> Option<Self> {
        Self::of(self.0, self.field(name)?)
    }

    fn count(self, name: &str) -> Option<usize> {
        if let Value::Int(value) = self.field(name)? { value.try_into().ok() } else { None }
    }

    fn elements(self) -> impl Iterator<Item = Self> {
        (0..).map_while(move |index| self.0.array_element(self.1, index)).filter_map(move |it| Self::of(self.0, it))
    }

    fn text(self) -> Option<String> {
        self.0.string(self.1)
    }

    fn bytes(self) -> Option<&'v [u8]> {
        self.0.array_bytes(self.1)
    }
}
