//! GitHub is played by a table of answers. tests/browser/transfer.spec.ts covers its refusals.

use darn_share::github::{Address, Response};
use pollster::block_on;

#[test]
fn addresses_are_read_as_people_copy_them() {
    let cases = [
        (" https://github.com/ada/sock.git ", Some("github.com/ada/sock")),
        ("git@github.com:ada/sock.git", Some("github.com/ada/sock")),
        ("ada/sock", Some("github.com/ada/sock")),
        ("https://www.github.com/ada/sock/?tab=readme#top", Some("github.com/ada/sock")),
        ("github.com/ada/sock/commit/0123abc", Some("github.com/ada/sock/tree/0123abc")),
        ("github.com/ada/sock/blob/main/my%20code/A.java#L3", Some("github.com/ada/sock/tree/main/my%20code/A.java")),
        ("https://gist.github.com/ada/0123abcd", Some("gist.github.com/0123abcd")),
        ("https://gist.github.com/ada/0123abcd/4567cdef", Some("gist.github.com/-/0123abcd/4567cdef")),
        ("https://example.test/ada/sock", None),
        ("github.com/ada", None),
        ("github.com/ada/..", None),
        ("github.com/ada/sock/tree/%2E%2E/x", None),
        ("", None),
    ];
    for (text, expected) in cases {
        let address = Address::parse(text).ok();
        assert_eq!(address.as_ref().map(Address::to_string).as_deref(), expected, "{text}");
        assert_eq!(expected.map(|it| Address::parse(it).unwrap()), address);
    }
}

#[test]
fn a_folder_is_found_on_a_branch_with_a_slash_in_its_name() {
    let get = async |url: &str| {
        let body = match url {
            "https://api.github.com/repos/ada/sock/git/trees/fix/heel?recursive=1" => {
                r#"{"truncated":false,"tree":[
                    {"path":"app","mode":"040000"},
                    {"path":"app/A #1.java","mode":"100644","size":3},
                    {"path":"app/.hidden","mode":"100644","size":3},
                    {"path":"app/link","mode":"120000","size":3},
                    {"path":"app/film.mp4","mode":"100644","size":9000000},
                    {"path":"apple/B.java","mode":"100644","size":3}]}"#
            }
            "https://raw.githubusercontent.com/ada/sock/fix/heel/app/A%20%231.java" => "abc",
            _ => "",
        };
        Ok(Response { status: if body.is_empty() { 404 } else { 200 }, minutes_to_wait: None, body: body.into() })
    };
    let listing = block_on(Address::parse("github.com/ada/sock/tree/fix/heel/app").unwrap().list(get)).unwrap();
    assert_eq!(Vec::from_iter(listing.files.iter().map(|file| &*file.path)), ["A #1.java"]);
    assert_eq!(listing.too_large, ["film.mp4"]);
    assert_eq!(block_on(listing.files[0].fetch(get)).unwrap(), b"abc");
}
