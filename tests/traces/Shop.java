import java.util.*;

public class Shop {
    static int sold;

    record Item(String name, int price) {}

    static class Node {
        int value;
        Node next;

        Node(int value, Node next) {
            this.value = value;
            this.next = next;
        }

        int sum() {
            return value + (next == null ? 0 : next.sum());
        }
    }

    static int discount(int price, int percent) {
        int off = price * percent / 100;
        return price - off;
    }

    public static void main(String[] args) {
        List<Item> cart = new ArrayList<>();
        cart.add(new Item("pen", 200));
        cart.add(new Item("ink", 50));
        Map<String, Integer> stock = new HashMap<>();
        int delivered = 7;
        stock.put("pen", delivered);
        stock.put("ink", 9);
        int total = 0;
        for (int i = 0; i < cart.size(); i++) {
            int price = discount(cart.get(i).price(), 10);
            total += price;
            sold++;
            System.out.println("sold " + cart.get(i).name());
        }
        int left = stock.get("pen") - 1;
        Node list = new Node(1, new Node(2, null));
        Node alias = list.next;
        int[] squares = new int[3];
        squares[1] = list.sum() * left;
        StringBuilder receipt = new StringBuilder();
        receipt.append(total);
        try {
            System.out.println(total / squares[0]);
        } catch (ArithmeticException e) {
            System.out.println("oops");
        }
        double share = total / 2.0;
        char mark = 'x';
        boolean done = true;
    }
}
