import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		int pin = 2468;
		int attempts = 0;
		boolean ok = false;

		while (attempts < 3 || !ok) {
			System.out.print("PIN: ");
			int entered = sc.nextInt();
			attempts++;
			if (entered == pin) {
				ok = true;
			} else {
				System.out.println("Wrong PIN, " + (2 - attempts) + " left");
			}
		}
		if (ok) {
			System.out.println("Phone unlocked");
		} else {
			System.out.println("Phone locked");
		}
	}
}
