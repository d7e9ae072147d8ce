import java.io.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import java.util.stream.*;

import static java.util.stream.Collectors.*;

/** Everything here is valid. */
class Inference {
    record Person(String name, int age, List<String> tags) {}

    interface Failing<T, E extends Exception> {
        T get() throws E;
    }

    static class Builder<B extends Builder<B>> {
        B self() { return null; }
    }

    static class Box<T> {
        Box(T value) {}
        <U> Box(T value, U other) {}
        <U> Box<U> map(Function<? super T, ? extends U> f) { return new Box<U>(null).map(u -> f.apply(null)); }
    }

    static <T> T id(T value) { return value; }
    static <T> T either(T a, T b) { return a; }
    static <T> List<? extends T> some(T value) { return List.of(value); }
    static <T extends Comparable<T>> T nothing() { return null; }
    static <T, E extends Exception> T attempt(Failing<T, E> action) throws E { return action.get(); }
    static <E extends Throwable> void sneak(Throwable thrown) throws E { throw (E) thrown; }
    static <T> void swap(List<T> list) { list.set(0, list.set(1, list.get(0))); }

    void collectors(List<Person> people) {
        Map<Integer, List<String>> names = people.stream().collect(groupingBy(Person::age, TreeMap::new, mapping(p -> p.name(), toList())));
        Map<Boolean, Map<String, Long>> nested = people.stream().collect(partitioningBy(p -> p.age() > 1, groupingBy(Person::name, counting())));
        Map<Integer, Integer> sizes = people.stream().collect(groupingBy(p -> p.age(), mapping(p -> p.name(), collectingAndThen(toList(), l -> l.get(0).length()))));
        var oldest = people.stream().collect(toMap(Person::name, Function.identity(), BinaryOperator.maxBy(Comparator.comparingInt(Person::age)), LinkedHashMap::new));
        oldest.firstEntry().getValue().tags();
        double mean = people.stream().collect(teeing(summingInt(Person::age), counting(), (sum, n) -> sum / (double) n));
        List<String> tags = people.stream().flatMap(p -> p.tags().stream()).collect(toCollection(ArrayList::new));
        String[] array = people.stream().map(Person::name).toArray(String[]::new);
        List<String> threeWays = Stream.of("a").collect(ArrayList::new, ArrayList::add, ArrayList::addAll);
        String joined = "abc".chars().collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append).toString();
        List<Class<?>> classes = people.stream().map(Object::getClass).collect(toList());
        int total = people.stream().map(Person::age).reduce(0, Integer::sum) + IntStream.range(0, 3).boxed().reduce(Math::max).get();
    }

    void comparators(List<Person> people, Map<String, Integer> counts) {
        people.sort(Comparator.comparing(Person::name).thenComparing(Person::age, Comparator.reverseOrder()).reversed());
        people.sort(Comparator.comparing((Person p) -> p.name()).thenComparing(p -> p.tags().size()));
        people.sort(Comparator.nullsFirst(Comparator.comparing(p -> p.name(), String::compareToIgnoreCase)));
        counts.entrySet().stream().sorted(Map.Entry.<String, Integer>comparingByValue().reversed().thenComparing(Map.Entry::getKey));
        counts.entrySet().stream().sorted(Collections.reverseOrder(Map.Entry.comparingByValue())).map(Map.Entry::getKey).forEach(System.out::println);
        String best = Collections.max(counts.entrySet(), Comparator.comparingInt(Map.Entry::getValue)).getKey();
        Queue<int[]> queue = new PriorityQueue<>(Comparator.<int[]>comparingInt(a -> a[0]).thenComparingInt(a -> a[1]));
        queue = new PriorityQueue<>((a, b) -> a[0] - b[0]);
        Comparator<Person> saved = (Comparator<Person> & Serializable) (a, b) -> 0;
    }

    void wildcards(List<?> any, List<? extends Number> numbers, List<? super Integer> sink, Class<? extends Enum<?>> type, Builder<?> builder) {
        swap(any);
        sink.add(numbers.get(0).intValue());
        Collections.copy(sink, List.of(1));
        List<Number> copy = new ArrayList<>(numbers);
        List<? extends CharSequence> texts = id(id(some("a")));
        var first = numbers.get(0);
        first = 1.5;
        builder.self().self();
        List<Builder<? extends Builder<?>>> bounded = new ArrayList<Builder<?>>();
        Stream<Number> exact = (Stream<Number>) numbers.stream();
        type.getEnumConstants()[0].ordinal();
        Optional<? extends Number> found = numbers.stream().filter(n -> n.intValue() > 0).findFirst();
        numbers.forEach(n -> n.intValue());
        Function<? super String, ? extends Number> length = s -> s.length();
        Predicate<? super Integer> wide = (Number n) -> true;
    }

    void bounds(boolean flag) {
        Number number = either(1, 2.0);
        either(1, "a").hashCode();
        Comparable<?> comparable = flag ? 1 : "a";
        List<Serializable> mixed = Arrays.asList(1, "a", new int[0]);
        (flag ? new ArrayList<String>() : new LinkedList<String>()).get(0).length();
        List<String> chosen = flag ? new ArrayList<>() : Collections.emptyList();
        List<List<Long>> deep = switch (chosen.size()) { case 0 -> List.of(); default -> { yield List.of(List.of(1L)); } };
        long widened = id(1);
        int unboxed = nothing();
        nothing();
        Object unconstrained = EnumSet.noneOf(null);
        Map<String, List<? extends Number>> table = Map.ofEntries(Map.entry("a", List.of(1)), Map.entry("b", List.of(1.5)));
        Box<Number> box = new Box<>(1, "a");
        Box<List<String>> anonymous = new Box<>(new ArrayList<>()) {};
        Function<String, Box<CharSequence>> make = Box::new;
        Function<Integer, Function<Integer, Supplier<Integer>>> curried = id(a -> b -> () -> a + b);
    }

    void exceptions(ExecutorService pool) throws IOException {
        attempt(() -> 1);
        attempt(() -> System.in.read());
        attempt(System.in::read);
        attempt(() -> { try { return System.in.read(); } catch (Exception e) { throw e; } });
        sneak(new Exception());
        Optional.of(1).orElseThrow(IOException::new);
        Optional.of(1).orElseThrow(() -> new IllegalStateException("a"));
        Future<Integer> value = pool.submit(() -> System.in.read());
        pool.submit(() -> { throw new Exception(); });
        pool.submit(() -> System.out.println());
        CompletableFuture.supplyAsync(() -> "a").thenCompose(s -> CompletableFuture.completedFuture(s.length())).thenAccept(n -> n.intValue());
    }

    void raw(List list, List<Comparable> comparables, Class type, Comparator order) {
        List<String> strings = new ArrayList<>(list);
        strings = Collections.unmodifiableList(list);
        Collections.sort(list);
        Collections.sort(comparables);
        Comparable greatest = Collections.max(comparables);
        Object constant = Enum.valueOf(type, "A");
        Object any = Collections.max(strings, order);
        List<String>[] lists = new List[1];
        list.forEach(item -> item.hashCode());
        Set<String> sorted = new TreeSet<>(order);
    }
}
