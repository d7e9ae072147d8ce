import java.util.ArrayList;
import java.util.Scanner;

class Food {
    String name;
    int daysLeft;

    Food(String n, int d) {
        name = n;
        daysLeft = d;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        ArrayList<Food> fridge = new ArrayList<>();
        System.out.print("How many things are in the fridge? ");
        int n = sc.nextInt();
        for (int i = 0; i < n; i++) {
            System.out.print("Name and days left: ");
            String name = sc.next();
            int days = sc.nextInt();
            fridge.add(new Food(name, days));
        }
        for (int i = 0; i < fridge.size(); i++) {
            if (fridge.get(i).daysLeft <= 0) {
                System.out.println("Throwing out " + fridge.get(i).name);
                fridge.remove(i);
            }
        }
        System.out.println(n + " left:");
        for (Food f : fridge) {
            System.out.println("- " + f.name);
        }
    }
}
