// Repair: Change `items.size()` to `items.size() - 1`.
public class OffByOne {
    static String last(java.util.List<String> items) {
        return items.get(items.size());
    }

    public static void main(String[] args) {
        assert last(java.util.List.of("a")).equals("a");
        assert last(java.util.List.of("a", "b", "c")).equals("c");
    }
}
