import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Streams: filters, groups and sorts. */
public class Orders {
    record Order(int customer, int price, int count) {}

    public static void main(String[] args) {
        List<Order> orders =
                IntStream.range(0, 100_000).mapToObj(i -> new Order(i * 31 % 997, i * 17 % 501, 1 + i % 7)).toList();
        long total = 0;
        for (int round = 0; round < 150; round++) {
            int least = round;
            Map<Integer, Integer> spent = orders.stream()
                    .filter(order -> order.price() > least)
                    .collect(Collectors.groupingBy(Order::customer, Collectors.summingInt(it -> it.price() * it.count())));
            total += spent.values().stream().sorted().skip(900).mapToLong(Integer::longValue).sum();
            total += orders.stream().map(Order::count).filter(count -> count % 2 == 0).count();
        }
        System.out.println(total);
    }
}
