class Cycles {
    class Chicken extends Egg {} // error: inherit from itself
    class Egg extends Chicken {}
    class Own extends Own.Missing {} // error: has no member class named `Missing`
    class Bound<T extends T> {} // error: its own bound

    class Loop {
        Loop() { this(1); } // error: calls itself
        Loop(int size) { this(); }
    }

    static final int A = Cycles.B, B = Cycles.A;
    byte notConstant = A; // error: could lose information [fix]
}
