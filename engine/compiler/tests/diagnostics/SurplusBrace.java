class SurplusBrace {
    void first() {
        second();
        } // error: has no `{` [fix]
    }

    void second() {}
}
