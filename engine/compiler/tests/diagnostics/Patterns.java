import java.io.*;
import java.util.*;

class Patterns {
    enum Suit { CLUBS, HEARTS }
    sealed interface Option<T> {}
    record Some<T>(T value) implements Option<T> {}
    record None<T>() implements Option<T> {}
    record Pair<A, B>(A first, B second) {}

    int allowed(Object object, Option<Pair<String, Integer>> option, List<String> names, Suit suit) {
        if (!(object instanceof String text) || text.isEmpty()) return 0;
        while (!(object instanceof Integer number)) object = text.length();
        if (names instanceof ArrayList<String> list && list.isEmpty()) return number;
        switch (suit) {
            case CLUBS:
                int shared = 1;
                break;
            case Suit.HEARTS:
                shared = 2;
        }
        return switch (option) {
            case Some(Pair(var name, var age)) when name.isEmpty() -> age;
            case Some<Pair<String, Integer>> _, None<?> _ -> 0;
        };
    }

    void tests(Object object, String text, int number) {
        if (object instanceof String s || s.isEmpty()) {} // error: Cannot find a variable named `s`
        if (object instanceof String text) {} // error: already a variable named `text`
        if (object instanceof Integer a || object instanceof Long a) {} // error: already a variable named `a`
        if (text instanceof Integer) {} // error: can never be
        if (number instanceof Integer) {} // error: tests objects
        if (object instanceof List<String>) {} // error: unknown at run time
        if (object instanceof Pair(var only)) {} // error: has 2 components
        if (object instanceof String(var inner)) {} // error: is not a record
    }

    void switches(Object object, Suit suit, long big, byte small, int number) {
        switch (big) { default: } // error: cannot choose by a `long`
        switch (suit) { case HEART: } // error: Did you mean `HEARTS`? [fix]
        switch (small) { case 200: } // error: a `byte` is needed [fix]
        switch (number) { case 1: case 2 - 1: } // error: already has this case
        switch (number) { default: default: } // error: everything else
        switch (number) { case small: } // error: needs a constant
        switch (number) { case null: } // error: This is `null`
        switch (object) { case 1: default: } // error: a case cannot be an `int`
        switch (object) { case String s, Integer i -> {} default -> {} } // error: cannot share a case
        switch (object) { case String s when false -> {} default -> {} } // error: always false
        switch (object) { case String s: case Integer _: break; default: } // error: run into each other
        int never = switch (number) { default -> throw new Error(); }; // error: never gives a value
        int leaves = switch (number) { case 1 -> 1; default -> { return; } }; // error: cannot leave a switch expression
    }

    void jumps(String text) {
        block: { continue block; } // error: does not label a loop
        again: for (;;) { again: break; } // error: already labelled
        break missing; // error: is labelled `missing`
    }

    void exceptions(String text) {
        try (String resource = text) {} // error: must be `AutoCloseable`
        try {} catch (String e) {} // error: Only a class of exception
        try {} catch (RuntimeException | IllegalStateException e) {} // error: includes the other
        throw text; // error: Only an exception can be thrown
    }
}
