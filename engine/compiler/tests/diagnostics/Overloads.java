import java.util.*;
import java.util.function.*;

/** Each overload returns its own type, so a wrong choice is an error. */
class Overloads {
    static int[] wide(long x) { return null; }
    static char[] wide(Integer x) { return null; }
    static byte[] wide(int... x) { return null; }
    static int[] specific(Object x) { return null; }
    static char[] specific(CharSequence x) { return null; }
    static <T> byte[] specific(List<T> x) { return null; }
    static int[] function(ToIntFunction<String> f) { return null; }
    static char[] function(Function<String, Integer> f) { return null; }
    static int[] many(Object... x) { return null; }
    static char[] many(String first, String... rest) { return null; }
    static void crossed(int a, long b) {}
    static void crossed(long a, int b) {}
    static void one(int count, String name) {}
    static void rest(int first, int... others) {}
    static <T extends Number> void bounded(T number) {}

    void chosen() {
        int[] widening = wide(1);
        char[] exact = wide(Integer.valueOf(1));
        byte[] spread = wide(1, 2);
        char[] text = specific("a");
        byte[] list = specific(new ArrayList<>());
        int[] primitive = function(String::length);
        char[] boxed = function((String s) -> Integer.valueOf(1));
        char[] strings = many("a", "b");
        int[] objects = many("a", 1);
    }

    void rejected(List<String> names) {
        crossed(1, 1); // error: fits both
        specific(null); // error: fits both
        function(s -> 1); // error: fits both
        one(1); // error: `one(int, String)` takes 2 arguments, but this call has 1
        rest(); // error: takes at least 1 argument
        rest(1, 2, "3"); // error: `rest` needs an `int` here, but this is a `String` [fix]
        one(1.5, "a"); // error: could lose information [fix]
        wide("a"); // error: No `wide` takes `(String)`
        crossed(1); // error: No `crossed` takes 1 argument
        bounded("a"); // error: `bounded` needs a `Number` here
        Overloads.<String>bounded(null); // error: type arguments do not fit
        Collections.sort(List.of(this)); // error: needs its `T` to be a `Comparable`, and `Overloads` is not one
        names.add(1); // error: `add` needs a `String` here, but this is an `int` [fix]
        names.lenght(); // error: `List<String>` has no method named `lenght`
        names.isempty(); // error: Did you mean `isEmpty`? [fix]
        names.length(); // error: Did you mean `size`? [fix]
        System.out.println(one(1, "a")); // error: gives no value
        println("a"); // error: System.out.println [fix]
        Object made = Random(); // error: `Random` is a class [fix]
    }
}
