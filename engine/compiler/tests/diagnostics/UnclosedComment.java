class UnclosedComment {
    void method() {
        /* the rest // error: never ends
    }
}
