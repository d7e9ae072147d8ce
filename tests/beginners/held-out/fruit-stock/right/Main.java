import java.util.HashMap;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        HashMap<String, Integer> stock = new HashMap<>();
        stock.put("apple", 10);
        stock.put("pear", 4);
        stock.put("plum", 25);

        System.out.print("Fruit: ");
        String fruit = sc.next();
        fruit = fruit.toLowerCase();
        System.out.print("How many? ");
        int wanted = sc.nextInt();

        if (!stock.containsKey(fruit)) {
            System.out.println("We don't sell that.");
        } else if (wanted > stock.get(fruit)) {
            System.out.println("Not enough in stock.");
        } else {
            stock.put(fruit, stock.get(fruit) - wanted);
            System.out.println("Sold. " + stock.get(fruit) + " left.");
        }
    }
}
