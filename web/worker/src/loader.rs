//! Puts the tier's modules into the worker's own instance.

use darn_tier::{Eagerness, Loaded, Loader};
use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::{Function, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

#[derive(Default)]
pub struct TableLoader {
    /// In the table, the first of each two places that a module has had.
    vacant: Vec<u32>,
}

/// Tests of the tier set `darnCompilesAll` in the worker.
pub fn eagerness() -> Eagerness {
    let is_asked = Reflect::has(&js_sys::global(), &"darnCompilesAll".into()) == Ok(true);
    if is_asked { Eagerness::Always } else { Eagerness::WhenItPays }
}

fn table() -> Table {
    wasm_bindgen::function_table().unchecked_into()
}

impl TableLoader {
    fn instantiate(&mut self, wasm: &[u8]) -> Result<u32, JsValue> {
        let (imports, engine) = (Object::new(), Object::new());
        Reflect::set(&engine, &"memory".into(), &wasm_bindgen::memory())?;
        Reflect::set(&engine, &"table".into(), &table())?;
        Reflect::set(&imports, &"darn".into(), &engine)?;
        let exports = Instance::new(&Module::new(&Uint8Array::from(wasm))?, &imports)?.exports();
        let first = self.vacant.pop().map_or_else(|| table().grow(2), Ok)?;
        for (place, name) in (first..).zip(["method", "enter"]) {
            table().set(place, Reflect::get(&exports, &name.into())?.unchecked_ref::<Function>())?;
        }
        Ok(first)
    }
}

impl Loader for TableLoader {
    #[allow(unsafe_code)]
    fn load(&mut self, wasm: &[u8]) -> Option<Loaded> {
        let refused = |error: &JsValue| web_sys::console::warn_2(&"Java will only be interpreted:".into(), error);
        let method = self.instantiate(wasm).inspect_err(refused).ok()?;
        // SAFETY: a function pointer is a place in the table, and a call checks that the function there has its type.
        let enter = unsafe { std::mem::transmute::<usize, extern "C" fn(u32, u32, i64) -> i64>(method as usize + 1) };
        Some(Loaded { method, enter })
    }

    fn unload(&mut self, Loaded { method, .. }: Loaded) {
        (method..method + 2).for_each(|place| drop(table().set(place, JsValue::NULL.unchecked_ref::<Function>())));
        self.vacant.push(method);
    }
}
