import java.lang.annotation.*;
import java.util.*;

private class Hidden {} // error: A top-level class cannot be `private` [fix]

abstract class Members {
    int size;
    long size; // error: already has a field named `size`
    public private int both; // error: cannot be both `public` and `private` [fix]

    void twice(int a) {}
    int twice(int b) { return b; } // error: already has a method `twice`
    void erased(List<String> a) {}
    void erased(List<Integer> a) {} // error: differ from these only in their type arguments
    void bodiless(); // error: needs a body
    abstract void bodied() {} // error: cannot have a body
    void throwing() throws String {} // error: Only an exception
    void empty() { return 1; } // error: cannot return a value
    int full() { return; } // error: needs a value

    class Members {} // error: same name as a class around it

    interface Constants {
        void run() {} // error: must be `default`
    }

    static class Early {
        final int value;

        Early(int value) {
            if (value < 0) throw new IllegalArgumentException();
            this.value = value;
            super();
        }

        Early() { this(value); } // error: until `super(…)` or `this(…)` has finished
        void late() { this(1); } // error: directly in a constructor
    }

    enum Level {
        LOW { int rank() { return 0; } };

        static int made;
        Level() { made++; } // error: before its static fields
        public Level(int rank) {} // error: cannot be `public` [fix]
        abstract int rank();
        static Level[] values() { return null; } // error: Every enum already has
    }

    Level level = new Level(); // error: is an enum

    record Point(int x, int y) {
        int z; // error: only instance fields are its components
        Point { if (x < 0) return; } // error: `return` cannot be used
        Point(int x) {} // error: must call `this(…)`
        int x() { return x; } // error: `public int x()`
    }

    record Spread(int[] xs) {
        Spread(int... xs) { this.xs = xs; } // error: components' names and types
    }

    record Renamed(int x) {
        Renamed(int other) { x = other; } // error: components' names and types
    }

    @Target(ElementType.METHOD)
    @interface Marker {
        int value();
        String[] tags() default "one";
        Object any() default 1; // error: cannot be of type `Object`
    }

    @interface Nested { Nested[] inner(); } // error: cannot contain itself
    @Repeatable(Marker.class) @interface Tag {} // error: needs an element `Tag[] value()`
    enum Ring { FIRST(Ring.LAST), LAST(FIRST); Ring(Ring next) {} } // error: declared further down

    @Marker(1) int misplaced; // error: cannot be put on this kind
    @Marker void missing() {} // error: needs a value for `value`
    @Marker(value = 1, tag = "a") void misspelt() {} // error: Did you mean `tags`? [fix]
    @Marker(1) @Marker(2) void repeated() {} // error: only once
    @Marker(new Random().nextInt()) void variable() {} // error: must be a constant
    @String void plain() {} // error: is not an annotation
}
