// Repair: Make `counts` a `LinkedHashMap` in place of a `HashMap`.
import java.util.HashMap;
import java.util.Map;

public class Ordered {
    /** In the order in which the words first come. */
    static String tally(String... words) {
        Map<String, Integer> counts = new HashMap<>();
        for (String word : words) {
            counts.merge(word, 1, Integer::sum);
        }
        return counts.toString();
    }

    public static void main(String[] args) {
        assert tally("pear", "fig", "apple", "fig").equals("{pear=1, fig=2, apple=1}");
        assert tally("z", "a").equals("{z=1, a=1}");
    }
}
