// Repair: Indexes start at 0, so the last index of `items` is `items.size() - 1`. Subtract 1.
public class OffByOne {
    static String last(java.util.List<String> items) {
        return items.get(items.size());
    }

    public static void main(String[] args) {
        assert last(java.util.List.of("a")).equals("a");
        assert last(java.util.List.of("a", "b", "c")).equals("c");
    }
}
