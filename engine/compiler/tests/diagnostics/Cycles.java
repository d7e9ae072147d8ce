class Cycles {
    class Chicken extends Egg {} // error: inherit from itself
    class Egg extends Chicken {}
    class Bound<T extends T> {} // error: its own bound

    class Loop {
        Loop() { this(1); } // error: calls itself
        Loop(int size) { this(); }
    }

    static final int A = Cycles.B, B = Cycles.A;
    byte notConstant = A; // error: could lose information [fix]
}
