import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.print("Binary number: ");
		String bin = sc.next();
		int value = 0;
		int place = 1;
		for (int i = bin.length() - 1; i >= 0; i--) {
			if (bin.charAt(i) == 1) {
				value += place;
				place *= 2;
			}
		}
		System.out.println("In decimal: " + value);
	}
}
