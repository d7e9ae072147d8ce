import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        Map<String, Integer> counts = new TreeMap<>();
        while (sc.hasNext()) {
            String word = sc.next().toLowerCase();
            if (counts.containsKey(word)) {
                counts.put(word, counts.get(word) + 1);
            } else {
                counts.put(word, 1);
            }
        }
        for (String w : counts.keySet()) {
            System.out.println(w + " " + counts.get(w));
        }
    }
}
