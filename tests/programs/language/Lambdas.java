import java.io.Serializable;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Lambdas {
    static final Supplier<String> STATIC = () -> where();
    final Supplier<String> field = () -> where() + this.name;
    String name = " named";

    interface Marker {}

    interface Wide { Object make(); }

    interface Narrow { String make(); }

    interface Both extends Wide, Narrow {}

    interface Chain {
        int value();

        default Chain plus(int more) { return () -> value() + more; }
    }

    class Inner {
        @Override public String toString() { return "inner of" + name; }
    }

    static String where() {
        return new Throwable().getStackTrace()[1].getMethodName();
    }

    static String join(String... parts) { return String.join("+", parts); }

    @Override public String toString() {
        Supplier<String> inherited = super::toString;
        Supplier<Inner> inner = Inner::new;
        return inherited.get().startsWith("Lambdas@") + " " + inner.get();
    }

    public static void main(String[] args) {
        long wide = 10;
        double half = 0.5;
        Function<Integer, Function<Integer, String>> curried = a -> b -> a + b + wide + half + where();
        System.out.println(curried.apply(1).apply(2) + " " + STATIC.get() + " " + new Lambdas().field.get());
        System.out.println(new Lambdas());

        BiFunction<String, String, String> varargs = Lambdas::join;
        IntFunction<int[]> arrays = int[]::new;
        UnaryOperator<int[]> copier = int[]::clone;
        ToLongFunction<Integer> widening = Integer::intValue;
        Function<Integer, Long> boxing = Long::valueOf;
        ToIntFunction<List<Integer>> first = List::getFirst;
        Supplier<List<String>> lists = ArrayList::new;
        System.out.println(varargs.apply("a", "b") + copier.apply(arrays.apply(3)).length + widening.applyAsLong(4));
        System.out.println(boxing.apply(5) + first.applyAsInt(List.of(6)) + " " + lists.get());

        StringBuilder log = new StringBuilder();
        Consumer<String> appender = log::append;
        Stream.of("x", "y").forEach(appender.andThen(text -> log.append(text.length())));
        Supplier<Integer> length = log::length;
        System.out.println(log + " " + length.get());
        try {
            String nothing = null;
            Supplier<String> eager = nothing::trim;
        } catch (NullPointerException e) {
            System.out.println("null receiver");
        }

        Object marked = (Runnable & Marker & Serializable) () -> {};
        Both both = () -> "both";
        Chain one = () -> 1;
        System.out.println((marked instanceof Marker) + " " + (marked instanceof Serializable) + " " + ((Wide) both).make() + ((Narrow) both).make());
        System.out.println(one.plus(2).plus(3).value());

        List<Runnable> tasks = new ArrayList<>();
        for (String word : List.of("pear", "fig")) tasks.add(() -> System.out.print(new Object() { int n = word.length(); }.n));
        tasks.forEach(Runnable::run);
        var groups = Stream.of("pear", "fig", "plum")
            .sorted(Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()))
            .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.mapping(w -> w.charAt(1), Collectors.toList())));
        System.out.println(groups);
    }
}
