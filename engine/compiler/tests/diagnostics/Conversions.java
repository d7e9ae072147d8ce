import java.util.*;

class Conversions<T, N extends Integer> {
    sealed interface Shape permits Circle {}
    record Circle() implements Shape {}

    static final int SMALL = 100, LARGE = SMALL * 2;

    void allowed(N bounded, Object object, Character letter, boolean flag, List<? extends Number> numbers) {
        byte fits = SMALL;
        Character boxed = 65;
        final int local = 'a' + 1;
        char next = local, chosen = flag ? 0 : next;
        double unboxed = bounded + letter;
        int cast = (int) object + (char) 1.5 + (int) letter;
        fits += 1.5;
        letter++;
        object += "text";
        Integer maybe = flag ? 1 : null;
        List<Integer> narrowed = (List<Integer>) numbers;
        Runnable unrelated = (Runnable) numbers;
        byte shifted = (1 << 33) + (int) (-1L >>> 60) + (int) Double.NaN + 7 % -3;
    }

    void rejected(long big, String text, Integer boxed, Shape shape, List<String> names, int[] array, Object object) {
        byte tooLarge = LARGE; // error: could lose information [fix]
        int narrow = big + 1; // error: This is a `long`, but an `int` is needed here [fix]
        Long wrongBox = 1; // error: a `Long` is needed
        int parsed = text; // error: an `int` is needed [fix]
        char quoted = "a"; // error: a `char` is needed [fix]
        String letter = 'a'; // error: a `String` is needed [fix]
        String down = object; // error: This is an `Object` [fix]
        int none = null; // error: This is `null`
        List<Object> invariant = names; // error: a `List<Object>` is needed
        long[] otherArray = array; // error: a `long[]` is needed
        T variable = text; // error: a `T` is needed
        object = (int) text; // error: Integer.parseInt
        object = (Long) boxed; // error: cannot turn an `Integer` into a `Long`
        object = (List<Integer>) names; // error: cannot turn
        object = (Runnable) shape; // error: cannot turn
        boxed += 1.5; // error: cannot be stored in an `Integer`
        if (big = 1) {} // error: To compare, write `==` [fix]
        if (1 < big < 3) {} // error: join two comparisons
        if (text == 'a') {} // error: single quotes
        if (text == boxed) {} // error: cannot compare a `String` and an `Integer`
        if (!big) {} // error: `!` needs a `boolean`
        text = text - 1; // error: cannot combine
        5++; // error: Only a variable
        array.length = 1; // error: length cannot be changed
        big.toString(); // error: is not an object
        object = text[0]; // error: Use `charAt(…)` [fix]
        object = array[big]; // error: an `int` is needed [fix]
        object = array.length(); // error: without parentheses [fix]
        object = text.length; // error: Did you mean `length()`? [fix]
        object = new T[1]; // error: cannot make a `T[]`
        object = new List<String>[1]; // error: cannot make a `List<String>[]`
        object = new T(); // error: is a type variable
        object = List<String>.class; // error: no type arguments
        object = T.class; // error: no class of its own
        int braces = {1}; // error: Braces make an array
        for (char c : text) {} // error: needs an array or an `Iterable` [fix]
        for (int name : names) {} // error: Each element here is a `String`
        synchronized (big) {} // error: locks an object
        var unset; // error: is given none
        var untyped = null; // error: from `null`
        var itself = itself + 1; // error: gets its type from this value
    }
}
