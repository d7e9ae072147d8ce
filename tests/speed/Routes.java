import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** Collections: shortest routes, with lists, a map of boxes and a priority queue. */
public class Routes {
    record Road(int to, int length) {}

    static long farthest(List<List<Road>> roads, int start) {
        Map<Integer, Integer> settled = new HashMap<>();
        PriorityQueue<Road> queue = new PriorityQueue<>(Comparator.comparingInt(Road::length));
        queue.add(new Road(start, 0));
        int last = 0;
        while (!queue.isEmpty()) {
            Road way = queue.poll();
            if (settled.putIfAbsent(way.to(), way.length()) == null) {
                last = way.length();
                for (Road road : roads.get(way.to())) {
                    if (!settled.containsKey(road.to())) {
                        queue.add(new Road(road.to(), way.length() + road.length()));
                    }
                }
            }
        }
        return last;
    }

    public static void main(String[] args) {
        int towns = 20_000;
        List<List<Road>> roads = new ArrayList<>();
        for (int town = 0; town < towns; town++) {
            List<Road> own = new ArrayList<>();
            for (int road = 1; road <= 5; road++) {
                own.add(new Road((town * (2 * road + 29) + road) % towns, 1 + town * road % 97));
            }
            roads.add(own);
        }
        long total = 0;
        for (int start = 0; start < 40; start++) {
            total += farthest(roads, start);
        }
        System.out.println(total);
    }
}
