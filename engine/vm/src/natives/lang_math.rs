//! The functions of `java.lang.Math` that HotSpot has its own code for, which nearly always rounds correctly. These always
//! do, and so are the same on every host. For the others HotSpot calls `StrictMath`, as the library's code does here.

use super::{Native, done};
use crate::machine::{Machine, Step};
use crate::value::Word;

/// About what HotSpot takes for one.
const STEPS: u64 = 40;

pub fn find(name: &str) -> Option<Native> {
    Some(match name {
        "sin" => |m, a| give(m, pxfm::f_sin(a[0].double())),
        "cos" => |m, a| give(m, pxfm::f_cos(a[0].double())),
        "tan" => |m, a| give(m, pxfm::f_tan(a[0].double())),
        "tanh" => |m, a| give(m, pxfm::f_tanh(a[0].double())),
        "exp" => |m, a| give(m, pxfm::f_exp(a[0].double())),
        "log" => |m, a| give(m, pxfm::f_log(a[0].double())),
        "log10" => |m, a| give(m, pxfm::f_log10(a[0].double())),
        "cbrt" => |m, a| give(m, pxfm::f_cbrt(a[0].double())),
        "pow" => |m, a| give(m, pow(a[0].double(), a[2].double())),
        _ => return None,
    })
}

/// Java has no result for one to a power that is not finite, where C has 1.
fn pow(base: f64, exponent: f64) -> f64 {
    if base.abs() == 1.0 && !exponent.is_finite() { f64::NAN } else { pxfm::f_pow(base, exponent) }
}

fn give(m: &mut Machine, result: f64) -> Step<Word> {
    m.state.clock.steps += STEPS;
    done(if result.is_nan() { f64::NAN } else { result })
}
