import java.util.HashMap;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        HashMap<String, Integer> stock = new HashMap<>();
        stock.put("bolts", 40);
        stock.put("nuts", 25);

        System.out.print("Delivery (item and amount, or done): ");
        String item = sc.next();
        while (!item.equals("done")) {
            int amount = sc.nextInt();
            if (stock.containsKey(item)) {
                stock.put(item, stock.get(item) + amount);
            } else {
                stock.put(item, amount);
            }
            System.out.println("Now in stock: " + stock.get(item) + " " + item);
            System.out.print("Delivery (item and amount, or done): ");
            item = sc.next();
        }
        System.out.println(stock.size() + " different items in the warehouse");
    }
}
