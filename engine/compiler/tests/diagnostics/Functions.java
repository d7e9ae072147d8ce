import java.util.*;
import java.util.function.*;
import java.util.stream.Collectors;

class Functions {
    interface Two { void a(); void b(); }
    interface Generic { <T> T pick(T value); }
    @FunctionalInterface interface None {} // error: exactly one abstract method

    static <T> T id(T value) { return value; }
    int size() { return 0; }

    void lambdas(List<String> names, int taken) {
        Object object = () -> {}; // error: `Object` is not a functional interface
        Two two = () -> {}; // error: more than one abstract method
        Generic generic = x -> x; // error: generic method
        Runnable arity = x -> {}; // error: has 1 parameter, but `Runnable.run` has 0
        Runnable value = () -> 1; // error: gives a value
        Supplier<String> nothing = () -> {}; // error: must return a value
        Supplier<String> wrong = () -> { return 1; }; // error: This is an `int`, but a `String` is needed
        Function<String, String> typed = (Integer x) -> ""; // error: must take `(String)`
        IntUnaryOperator shadow = taken -> 1; // error: already a variable named `taken`
        var untyped = () -> {}; // error: needs a functional interface
        names.forEach(name -> name.lenght()); // error: Did you mean `length`? [fix]
        names.stream().map(name -> missing).forEach(it -> it.anything()); // error: Cannot find a variable named `missing`
        List<Integer> numbers = names.stream().map(name -> name).toList(); // error: This is a `List<String>`
        numbers = names.stream().collect(Collectors.toList()); // error: This is a `List<String>`
        for (;;) { Runnable jump = () -> { break; }; } // error: inside a loop
    }

    void references() {
        Generic generic = Functions::id;
        ToIntFunction<Functions> unbound = Functions::size;
        IntSupplier bound = this::size, inherited = super::hashCode;
        IntFunction<int[][]> arrays = int[][]::new;
        UnaryOperator<int[]> copy = int[]::clone;
        BiFunction<String, String, List<String>> spread = Arrays::asList;
        Function<Integer, String> ambiguous = Integer::toString; // error: could mean the static
        Supplier<String> misspelt = "a"::trimm; // error: Did you mean `trim`? [fix]
        IntSupplier noReceiver = Functions::size; // error: A function with no parameters
        Function<String, String> result = String::length; // error: This gives an `int`
        ToIntFunction<Integer> receiver = String::length; // error: cannot be applied to `(Integer)`
        UnaryOperator<String> viaObject = this::id; // error: is static
        Supplier<List<String>> abstractClass = List::new; // error: is an interface
    }
}
