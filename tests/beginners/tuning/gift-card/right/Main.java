import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Value of the card: ");
        GiftCard card = new GiftCard(sc.nextInt());
        System.out.print("Price (0 to stop): ");
        int price = sc.nextInt();
        while (price != 0) {
            if (card.spend(price))
                System.out.println("Paid. Left on card: " + card.getCredit());
            else
                System.out.println("Declined");
            System.out.print("Price (0 to stop): ");
            price = sc.nextInt();
        }
        System.out.println("Final credit: " + card.getCredit());
    }
}

class GiftCard {
    private int credit;

    public GiftCard(int credit) {
        this.credit = credit;
    }

    public boolean spend(int amount) {
        if (amount > credit) {
            return false;
        }
        credit -= amount;
        return true;
    }

    public int getCredit() {
        return credit;
    }
}
