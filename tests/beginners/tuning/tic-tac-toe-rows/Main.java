import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		char[][] board = new char[3][3];
		for (int r = 0; r < 3; r++) {
			board[r] = sc.next().toCharArray();
		}

		char winner = '.';
		for (int r = 0; r < 2; r++) {
			if (board[r][0] != '.' && board[r][0] == board[r][1] && board[r][1] == board[r][2]) {
				winner = board[r][0];
			}
		}

		if (winner == '.') {
			System.out.println("No complete row");
		} else {
			System.out.println(winner + " has a complete row");
		}
	}
}
