import java.util.Scanner;

class Rental {
    private int days;
    private int miles;

    public Rental(int d, int m) {
        days = d;
        m = miles;
    }

    public int extraMiles() {
        int allowed = days * 100;
        if (miles > allowed) {
            return miles - allowed;
        }
        return 0;
    }

    public double cost() {
        return days * 35 + extraMiles() * 0.25;
    }
}

public class Main {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        System.out.print("Days rented: ");
        int days = kb.nextInt();
        System.out.print("Miles driven: ");
        int miles = kb.nextInt();
        Rental r = new Rental(days, miles);
        System.out.println("Extra miles: " + r.extraMiles());
        System.out.printf("Cost: $%2f%n", r.cost());
    }
}
