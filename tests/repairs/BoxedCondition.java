// Repair: Change `stock.get(item)` to `stock.get(item) && wanted > 0`.
import java.util.Map;

public class BoxedCondition {
    static String order(Map<String, Boolean> stock, String item, int wanted) {
        if (stock.get(item)) {
            return "sent";
        }
        return "refused";
    }

    public static void main(String[] args) {
        var stock = Map.of("tea", true, "jam", false);
        assert order(stock, "tea", 1).equals("sent") && order(stock, "tea", 9).equals("sent");
        assert order(stock, "jam", 2).equals("refused");
        assert order(stock, "tea", 0).equals("refused") && order(stock, "tea", -3).equals("refused");
    }
}
