class SwitchLabels {
    enum Light { RED, AMBER, GREEN }
    sealed interface Shape {}
    record Circle() implements Shape {}
    record Square() implements Shape {}
    record Pair(Shape first, Shape second) {}

    void incomplete(Light light, Shape shape, Pair pair, int number) {
        int a = switch (light) { case RED -> 1; }; // error: a case for `AMBER`, `GREEN`
        int b = switch (number) { case 1 -> 1; }; // error: Add a `default`.
        switch (light) { case RED -> {} }
        switch (shape) { case Circle circle -> {} } // error: a case for `Square`
        switch (shape) { // error: a case for `Circle`
            case Circle circle when number > 0 -> {}
            case Square square -> {}
        }
        switch (pair) { // error: must cover every possible value
            case Pair(Circle first, Shape second) -> {}
            case Pair(Shape first, Circle second) -> {}
        }
        switch (pair) {
            case Pair(Circle first, Shape second) -> {}
            case Pair(Shape first, Circle second) -> {}
            case Pair(Square first, Square second) -> {}
        }
    }

    void dominated(Object value, Integer number) {
        switch (value) {
            case CharSequence text -> {}
            case String text -> {} // error: can never match
            default -> {}
        }
        switch (number) {
            case Integer any -> {}
            case 1 -> {} // error: can never match
        }
        switch (value) {
            default -> {}
            case String text -> {} // error: before `default`
        }
        switch (value) {
            case String text:
                System.out.println(text);
            case Integer boxed: // error: run into each other
                break;
            default:
        }
    }
}
