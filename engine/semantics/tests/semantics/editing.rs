use darn_semantics::Invalidated;
use darn_text::FileId;

use crate::{bodies, messages, program, sources};

const ACCOUNT: &str = include_str!("Account.java");
const BANK: &str = include_str!("Bank.java");

#[test]
fn an_edit_within_a_body_invalidates_only_its_file() {
    let mut program = program(&[ACCOUNT, BANK]);
    let account = program.find_class("Account");
    let edited = ACCOUNT.replace("return 0;", "return missing;");
    assert_eq!(program.set_sources(sources(&[&edited, BANK])), Invalidated::Files(vec![FileId(0)]));
    assert_eq!(program.find_class("Account"), account);
    assert_eq!(messages(&program, 0), ["Cannot find a variable named `missing`."]);
    assert_eq!(messages(&program, 1), [""; 0]);
}

#[test]
fn an_edit_that_other_files_can_see_invalidates_all() {
    for (from, to) in [("int balance", "long balance"), ("100", "1000")] {
        let mut program = program(&[ACCOUNT, BANK]);
        assert_eq!(messages(&program, 1), [""; 0]);
        assert_eq!(program.set_sources(sources(&[&ACCOUNT.replace(from, to), BANK])), Invalidated::All);
        assert_eq!(messages(&program, 1).len(), 1, "after {from} became {to}");
    }
}

#[test]
fn classes_take_no_more_room_after_many_edits() {
    let mut program = program(&[]);
    let mut capacity_after = |edits: std::ops::Range<u32>| {
        for edit in edits {
            let name = format!("Bank{}", edit / 2);
            program.set_sources(sources(&[ACCOUNT, &BANK.replace("Bank", &name).replace("(1)", &format!("({edit})"))]));
            assert_eq!(messages(&program, 1), [""; 0]);
        }
        program.class_capacity()
    };
    assert_eq!(capacity_after(0..4), capacity_after(4..1000));
}

#[test]
fn a_body_keeps_its_local_classes_while_others_come_and_go() {
    let mut program = program(&[ACCOUNT, BANK]);
    let kept = bodies(&program, 1).last().unwrap();
    for _ in 0..3 {
        assert_eq!(messages(&program, 1), [""; 0]);
        program.reclaim();
    }
    let darn_semantics::tree::Code::Method { body, .. } = &kept.code else { panic!("`total` is a method") };
    let darn_semantics::tree::StmtKind::Class(entry) = &body.statements[0].kind else {
        panic!("it starts with a record")
    };
    assert_eq!(program.record_components(entry.class)[0].name, "amount");
}
