import java.io.IOException;
import java.util.*;

class Inheritance {
    static class Base {
        Base(int size) {}
        public void open() {}
        final void fixed() {}
        static void shared() {}
        Object make() { return null; }
        int size() { return 0; }
        void quiet() {}
        void take(List<String> items) {}
    }

    static class Derived extends Base {
        Derived() {} // error: no constructor without parameters
        void open() {} // error: cannot be less accessible [fix]
        void fixed() {} // error: is final in `Base`
        void shared() {} // error: is static in `Base`
        @Override String make() { return null; }
        long size() { return 0; } // error: returns `int` in `Base`
        void quiet() throws IOException {} // error: does not throw `IOException`
        void take(List<Integer> items) {} // error: could not be told apart
        @Override public String tostring() { return ""; } // error: Did you mean `toString`? [fix]
        @Override public boolean equals(Derived other) { return true; } // error: `Object` has `equals(Object)`
    }

    interface Left { default void go() {} }
    interface Right { default void go() {} }
    interface Sized { int size(); }
    interface Long { long size(); }

    class Both implements Left, Right {} // error: Override it here
    class Settled implements Left, Right { public void go() { Left.super.go(); } }
    interface Clashing extends Sized, Long {} // error: return types do not agree
    interface Texts { void take(List<String> items); }
    interface Numbers { void take(List<Integer> items); }
    interface Erased extends Texts, Numbers {} // error: differ only in their type arguments
    static class Counter { public static int size() { return 0; } }
    class Counting extends Counter implements Sized {} // error: inherited from `Counter` does not fit
    abstract class Measured { public abstract long size(); }
    abstract class Mixed extends Measured implements Sized {} // error: return types do not agree
    enum Partial { DONE { void go() {} }, OPEN; abstract void go(); } // error: each constant needs a body
    class Waiting { public void notify() {} } // error: is final in `Object`
    Object extra = new ArrayList<>() { void extra() {} }; // error: must be private or override
    class Sink<T> { void put(T item) {} void put(String text) {} }
    class TextSink extends Sink<String> {} // error: two methods named `put`
    class Inherits extends ArrayList<String> implements Sized {}
    class Ordering implements Comparator<String> { public int compare(String a, String b) { return 0; } }
    class Lazy implements Comparable<Lazy> {} // error: must implement `compareTo(Lazy)`
    class Concrete { abstract void later(); } // error: must be abstract too
    abstract class Twice extends ArrayList<String> implements List<Integer> {} // error: cannot be both
    <T extends List<String> & Collection<Integer>> void torn() {} // error: cannot be both
    class Text extends String {} // error: is final
    class Confused extends Runnable {} // error: is an interface
    class Reversed implements Base {} // error: is a class
    class Wild extends ArrayList<?> {} // error: cannot be wildcards
    class Failure<T> extends Exception {} // error: cannot be generic
    Runnable anonymous = new Runnable() {}; // error: must implement `run()`
    List<String> list = new List<>(); // error: is an interface

    sealed interface Shape permits Circle, Square {}
    final class Circle implements Shape {}
    class Square implements Shape {} // error: must be `final`, `sealed` or `non-sealed`
    final class Triangle implements Shape {} // error: does not permit `Triangle`
    non-sealed class Free {} // error: can only be `non-sealed`
    sealed class Alone {} // error: needs a subclass
}
