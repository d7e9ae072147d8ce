//! `java.net`, as far as parsing and printing addresses needs it. Whatever would reach a network stays missing.

use super::{Native, done, nothing};

pub fn find(class: &str, name: &str) -> Option<Native> {
    Some(match (class, name) {
        ("InetAddress" | "Inet4Address" | "Inet6Address", "init") => nothing,
        ("InetAddress", "isIPv4Available" | "isIPv6Supported") => |_, _| done(true),
        _ => return None,
    })
}
