<?php
/**
 * The page Settings → Slideboard.
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

/** Adds the page to the menu. */
function add_settings_page(): void {
	add_options_page( 'Slideboard', 'Slideboard', settings_capability(), 'slideboard', __NAMESPACE__ . '\show_settings_page' );
}

/**
 * Links to the page from the list of plugins.
 *
 * @param array $links The plugin's other links.
 */
function add_settings_link( array $links ): array {
	if ( current_user_can( settings_capability() ) ) {
		array_unshift( $links, sprintf( '<a href="%s">%s</a>', esc_url( admin_url( 'options-general.php?page=slideboard' ) ), esc_html__( 'Settings', 'slideboard' ) ) );
	}
	return $links;
}

/**
 * Prints one row of the form.
 *
 * @param string $name  The setting.
 * @param string $label Its label.
 * @param string $help  The line under the field.
 */
function show_field( string $name, string $label, string $help ): void {
	$is_secret = 'secret' === $name;
	?>
	<tr>
		<th scope="row"><label for="slideboard-<?php echo esc_attr( $name ); ?>"><?php echo esc_html( $label ); ?></label></th>
		<td>
			<input class="regular-text code" spellcheck="false" autocapitalize="off"
				id="slideboard-<?php echo esc_attr( $name ); ?>"
				name="<?php echo esc_attr( OPTION . "[$name]" ); ?>"
				type="<?php echo $is_secret ? 'password' : 'text'; ?>"
				autocomplete="<?php echo $is_secret ? 'new-password' : 'off'; ?>"
				value="<?php echo esc_attr( $is_secret ? '' : settings()[ $name ] ); ?>"
				aria-describedby="slideboard-<?php echo esc_attr( $name ); ?>-help"
				<?php disabled( $is_secret && defined( 'SLIDEBOARD_SECRET' ) ); ?>>
			<p class="description" id="slideboard-<?php echo esc_attr( $name ); ?>-help"><?php echo esc_html( $help ); ?></p>
			<?php if ( $is_secret && '' !== stored_settings()['secret'] ) : ?>
				<p><label><input type="checkbox" name="<?php echo esc_attr( OPTION . '[remove_secret]' ); ?>" value="1"> <?php esc_html_e( 'Remove the saved secret', 'slideboard' ); ?></label></p>
			<?php endif; ?>
		</td>
	</tr>
	<?php
}

/** Says where the secret is, since its field is always empty. */
function secret_help(): string {
	if ( defined( 'SLIDEBOARD_SECRET' ) ) {
		return __( 'It is set by SLIDEBOARD_SECRET in wp-config.php.', 'slideboard' );
	}
	if ( '' !== settings()['secret'] ) {
		return __( 'A secret is saved. Leave this empty to keep it.', 'slideboard' );
	}
	return __( 'Optional. With it, logged-in members are ranked under their names. The edition’s studio shows it.', 'slideboard' );
}

/** Prints the page, with a fresh check of the connection. */
function show_settings_page(): void {
	list( $kind, $verdict ) = check_connection();
	?>
	<div class="wrap">
		<h1><?php echo esc_html( get_admin_page_title() ); ?></h1>
		<div id="slideboard-connection" class="notice inline notice-<?php echo esc_attr( $kind ); ?>"><p><?php echo esc_html( $verdict ); ?></p></div>
		<form action="options.php" method="post">
			<?php settings_fields( 'slideboard' ); ?>
			<table class="form-table" role="presentation">
				<?php
				show_field( 'address', __( 'Address', 'slideboard' ), __( 'Your Slideboard server, such as https://puzzle.example.com. Pages with the puzzle run a script from it.', 'slideboard' ) );
				show_field( 'edition', __( 'Edition', 'slideboard' ), __( 'Optional. The id of your own daily puzzle. Without it, readers get the server’s three main puzzles.', 'slideboard' ) );
				show_field( 'secret', __( 'Signing secret', 'slideboard' ), secret_help() );
				?>
			</table>
			<?php submit_button( __( 'Save and check the connection', 'slideboard' ) ); ?>
		</form>
		<p><?php esc_html_e( 'To add the puzzle to a post, insert the Slideboard block, write [slideboard], or paste a /play link on a line of its own.', 'slideboard' ); ?></p>
	</div>
	<?php
}
