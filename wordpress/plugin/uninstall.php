<?php
/**
 * Removes the plugin's one option from every site. Scores stay on the Slideboard server.
 *
 * @package Slideboard
 */

defined( 'WP_UNINSTALL_PLUGIN' ) || exit;

if ( is_multisite() ) {
	foreach ( get_sites( 'fields=ids&number=0' ) as $slideboard_site ) {
		delete_blog_option( $slideboard_site, 'slideboard_settings' );
	}
} else {
	delete_option( 'slideboard_settings' );
}
