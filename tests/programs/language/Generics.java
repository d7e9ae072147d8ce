import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

public class Generics {
    static class Box<T> {
        T value;
        T[] values;

        Box<T> set(T value) {
            this.value = value;
            return this;
        }

        Object copy() { return "box"; }
    }

    static class Text extends Box<String> implements Comparable<Text> {
        @Override Text set(String value) {
            super.set(value + "!");
            return this;
        }

        @Override String copy() { return "text"; }

        public int compareTo(Text other) { return value.compareTo(other.value); }
    }

    static class Plain {
        public String get() { return "inherited"; }
    }

    static class Adapted extends Plain implements Supplier<String> {}

    interface Named extends Supplier<String> {
        default String get() { return "default"; }
    }

    static <T extends Number & Comparable<T>> int larger(T a, T b) {
        return (a.compareTo(b) > 0 ? a : b).intValue();
    }

    @SafeVarargs
    static <T> T[] array(T... items) { return items; }

    static String pick(long value) { return "long"; }

    static String pick(Integer value) { return "Integer"; }

    static String pick(Object... values) { return "varargs " + values.length; }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) {
        Box<String> box = new Text();
        box.set("a").value += "b";
        box.values = array("x", "yz");
        System.out.println(box.value.length() + " " + box.copy() + " " + box.values[1].length() + box.values.length);
        Box<Integer> counter = new Box<Integer>().set(1);
        counter.value++;
        counter.value *= 5;
        System.out.println(counter.value + 1);
        System.out.println(Collections.max(List.of(new Text().set("a"), new Text().set("b"))).value);
        for (Supplier<String> supplier : List.of(new Adapted(), new Named() {})) System.out.println(supplier.get());
        System.out.println(larger(2.5, 7.5) + " " + array(1, 2.0).getClass().getSimpleName());
        System.out.println(pick(1) + ", " + pick((Integer) 1) + ", " + pick() + ", " + pick("a", 1));
        for (var entry : Map.of("k", List.of(1)).entrySet()) System.out.println(entry.getKey() + entry.getValue().get(0));
        var either = args.length == 0 ? new StringBuilder("sb") : "s";
        System.out.println(either.length());

        List<String> polluted = new ArrayList<>();
        ((List) polluted).add(1);
        Object tolerated = polluted.get(0);
        try {
            String refused = polluted.get(0);
        } catch (ClassCastException e) {
            System.out.println("cast fails for " + tolerated);
        }
    }
}
